use super::*;
use crate::model::Repair;

/// Without the folders that all of them lie in.
fn paths(submission: &Submission) -> Vec<&str> {
    let paths = submission.files.iter().map(|file| file.path.as_str());
    let wrapper = crate::source::common_folder(paths.clone());
    paths.map(|path| &path[wrapper.len()..]).collect()
}

fn open_zip(files: &[(&str, &[u8])]) -> Result<Submission, Unusable> {
    open("anna.zip", &zip_of(files))
}

/// Changes a zip file's bytes where its writer would refuse to.
fn patched(mut bytes: Vec<u8>, from: &[u8], to: &[u8]) -> Vec<u8> {
    while let Some(at) = bytes.windows(from.len()).position(|window| window == from) {
        bytes[at..at + from.len()].copy_from_slice(to);
    }
    bytes
}

#[test]
fn every_kind_of_archive_gives_the_program_whatever_it_is_called() {
    let files = [("project/main.py", PROGRAM)];
    for (name, bytes) in [
        ("a.zip", zip_of(&files)),
        ("a.jar", zip_of(&files)),
        ("a.tar", tar_of(&files)),
        ("a.TAR.GZ", gzip(&tar_of(&files))),
        ("a.7z", fixture("project.7z")),
        ("renamed.zip", fixture("project.7z")),
        ("windows.zip", zip_of(&[("project\\main.py", PROGRAM)])),
        ("rooted.zip", zip_of(&[("/project/main.py", PROGRAM)])),
        (
            "nested.zip",
            zip_of(&[("b.tgz", &gzip(&tar_of(&[("c.7z", &fixture("project.7z"))])))]),
        ),
    ] {
        let submission = open(name, &bytes).unwrap();
        assert_eq!(paths(&submission), ["main.py"], "{name}");
        assert!(submission.files[0].path.ends_with("/project/main.py"));
        assert_eq!(submission.files[0].bytes, PROGRAM);
    }
}

#[test]
fn each_archive_that_cannot_be_opened_says_why() {
    let file = || "a.zip".to_owned();
    for locked in [
        "locked.zip",
        "locked-aes.zip",
        "locked.7z",
        "locked-names.7z",
    ] {
        assert_eq!(
            open("a.zip", &fixture(locked)).unwrap_err(),
            Unusable::EncryptedArchive { file: file() },
            "{locked}"
        );
    }
    let zip = zip_of(&[("main.py", PROGRAM)]);
    let tar = tar_of(&[("main.py", PROGRAM)]);
    let mut bad_sum = gzip(&tar);
    *bad_sum.iter_mut().nth_back(6).unwrap() ^= 1;
    let flipped = patched(zip.clone(), b"print", b"PRINT");
    for damaged in [
        &zip[..40],
        &tar[..520],
        &bad_sum,
        &flipped,
        &fixture("project.7z")[..90],
        b"",
    ] {
        assert_eq!(
            open("a.zip", damaged).unwrap_err(),
            Unusable::CorruptArchive { file: file() }
        );
    }
    let mut lzma = zip.clone();
    let directory = zip
        .windows(4)
        .position(|window| window == b"PK\x01\x02")
        .unwrap();
    (lzma[8], lzma[directory + 10]) = (14, 14);
    assert_eq!(
        open("a.zip", &lzma).unwrap_err(),
        Unusable::UnsupportedArchive {
            file: file(),
            format: "LZMA".into()
        }
    );
    let rar = open("a.zip", b"Rar!\x1a\x07\x01\0").unwrap_err();
    assert_eq!(
        rar,
        Unusable::UnsupportedArchive {
            file: file(),
            format: "RAR".into()
        }
    );
    assert_eq!(
        open_zip(&[(".DS_Store", b"")]).unwrap_err(),
        Unusable::Empty
    );
}

#[test]
fn a_broken_archive_or_a_library_spoils_nothing_beside_it() {
    let library = zip_of(&[("other.py", b"")]);
    let submission = open_zip(&[
        ("main.py", PROGRAM),
        ("old.rar", b"Rar!"),
        ("lib/x.jar", &library),
    ])
    .unwrap();
    assert_eq!(paths(&submission), ["main.py"]);
    assert_eq!(
        submission.repairs,
        [Repair::ArchiveIgnored {
            file: "anna.zip/old.rar".into()
        }]
    );
}

#[test]
fn links_and_paths_that_leave_the_archive_are_left_out() {
    let submission = open_zip(&[
        ("main.py", PROGRAM),
        ("../up.py", b""),
        ("/root.py", b""),
        ("C:\\c.py", b""),
    ])
    .unwrap();
    assert_eq!(
        (paths(&submission), submission.repairs.len()),
        (vec!["main.py"], 3)
    );
    let link = Repair::LinkIgnored {
        file: "a.7z/project/link.py".into(),
    };
    assert!(
        open("a.7z", &fixture("project.7z"))
            .unwrap()
            .repairs
            .contains(&link)
    );
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    writer
        .add_symlink("main.py", "../ben/main.py", SimpleFileOptions::default())
        .unwrap();
    let only_a_link = open("a.zip", writer.finish().unwrap().get_ref());
    assert_eq!(
        only_a_link.unwrap_err(),
        Unusable::OnlyLinks {
            file: "a.zip/main.py".into()
        }
    );
}

#[test]
fn an_archive_with_sources_is_a_folder_and_one_without_is_data() {
    let submission = open_zip(&[
        ("main.py", b"open('.state/a'), open('named.zip')"),
        ("old.zip", &zip_of(&[("main.py", PROGRAM)])),
        ("named.zip", &zip_of(&[("b.py", PROGRAM)])),
        ("words.zip", &zip_of(&[("words.txt", b"")])),
        ("table.csv.gz", &gzip(b"1,2")),
        (".state/a", b""),
        (".state/hidden.py", b""),
        (".github/ci.yml", b""),
        ("saves/.DS_Store", b""),
    ])
    .unwrap();
    assert_eq!(paths(&submission), ["main.py", "old.zip/main.py"]);
    let mut data = Vec::from_iter(
        submission
            .data
            .iter()
            .map(|file| &file.path["anna.zip/".len()..]),
    );
    data.sort_unstable();
    assert_eq!(
        data.join(" "),
        ".state/a .state/hidden.py named.zip saves/ table.csv.gz words.txt words.zip"
    );
}

#[test]
fn build_output_is_only_skipped_beside_its_tool() {
    let project =
        |sign| open_zip(&[(sign, b""), ("main.py", PROGRAM), ("build/made.py", b"")]).unwrap();
    assert_eq!(paths(&project("build.gradle")), ["main.py"]);
    assert_eq!(paths(&project("notes.txt")), ["build/made.py", "main.py"]);
}

#[test]
fn a_name_in_an_old_code_page_or_with_a_hidden_extension_is_put_right() {
    let old = patched(zip_of(&[("h#he.py", PROGRAM)]), b"h#he", b"h\x94he");
    assert_eq!(
        open("a.zip", &old).unwrap().repairs,
        [Repair::NameEncoding {
            file: "a.zip/höhe.py".into()
        }]
    );
    assert_eq!(paths(&open("main.py.txt", PROGRAM).unwrap()), ["main.py"]);
}

#[test]
fn what_is_past_a_limit_is_refused_before_it_is_unpacked() {
    let nested = |levels| {
        (1..levels).fold(zip_of(&[("main.py", PROGRAM)]), |inner, _| {
            zip_of(&[("a.zip", &inner)])
        })
    };
    assert!(open("a.zip", &nested(4)).is_ok());
    assert!(matches!(
        open("a.zip", &nested(5)),
        Err(Unusable::TooDeep { .. })
    ));
    let deep = "d/".repeat(33) + "main.py";
    assert!(matches!(
        open_zip(&[(&deep, PROGRAM)]),
        Err(Unusable::TooDeep { .. })
    ));

    let mut only_a_header = tar::Header::new_gnu();
    only_a_header.set_path("video.mp4").unwrap();
    only_a_header.set_size(1 << 40);
    only_a_header.set_cksum();
    assert!(matches!(
        open("a.tar", only_a_header.as_bytes()),
        Err(Unusable::TooLarge { mebibytes: 256, .. })
    ));
    assert!(matches!(
        open("a.py", &vec![b'#'; 9 << 20]),
        Err(Unusable::TooLarge { mebibytes: 8, .. })
    ));

    let names: Vec<String> = (0..1001).map(|number| format!("{number}.py")).collect();
    let many: Vec<(&str, &[u8])> = names.iter().map(|name| (name.as_str(), PROGRAM)).collect();
    assert_eq!(
        open_zip(&many).unwrap_err(),
        Unusable::TooManyFiles { limit: 1000 }
    );
}

#[test]
fn damage_to_the_class_archive_is_not_blamed_on_the_student() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("class.zip");
    let class = zip_of(&[("anna/main.py", PROGRAM), ("ben/main.py", b"pass")]);
    std::fs::write(&path, patched(class, b"print", b"PRINT")).unwrap();
    let entries = crate::intake::class(&path, &Default::default())
        .unwrap()
        .entries;
    assert!(matches!(
        entries[0].open(&is_python, &Default::default()),
        Err(Unusable::Unreadable { .. })
    ));
    assert!(entries[1].open(&is_python, &Default::default()).is_ok());
}
