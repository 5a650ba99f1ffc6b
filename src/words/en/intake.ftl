note-link-ignored = { $file } is a link, and was left out
finding-empty = the submission holds no files
