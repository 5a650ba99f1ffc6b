note-shrunk = { $case } is reported with the smallest input that testat found for its failure: "{ $input }". A replay uses the whole input.
