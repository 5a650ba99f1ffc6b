use std::collections::BTreeSet;
use std::path::{Component, Path};

use super::*;
use crate::fuzz::{fuzz, fuzz_text};
use crate::intake::{Naming, Options, Roster, Sheet, Upload, class};
use crate::model::Moment;

/// Whatever came in, the files can be written into one folder, and stay inside it.
fn assert_clean(opened: Result<Submission, Unusable>) {
    assert!(
        !matches!(opened, Err(Unusable::Unreadable { .. })),
        "{opened:?}"
    );
    let files = opened
        .map(|submission| submission.files)
        .unwrap_or_default();
    let paths: BTreeSet<&Path> = files.iter().map(|file| Path::new(&file.path)).collect();
    assert_eq!(paths.len(), files.len());
    for path in &paths {
        assert!(path.file_name().is_some());
        assert!(
            path.components()
                .all(|part| matches!(part, Component::Normal(_))),
            "{path:?}"
        );
        assert!(
            !path
                .ancestors()
                .skip(1)
                .any(|folder| paths.contains(folder)),
            "{path:?}"
        );
    }
}

/// A file for each line. What follows a `!` lies in an archive inside it.
fn zip_of_lines(text: &str, nesting: usize) -> Vec<u8> {
    let content = |line: &str| match line.split_once('!') {
        Some((_, inner)) if nesting < 6 => zip_of_lines(&inner.replace('+', "\n"), nesting + 1),
        _ => vec![b'#'; line.len() % 2],
    };
    let files: Vec<(&str, Vec<u8>)> = text
        .lines()
        .take(40)
        .map(|line| (line.split('!').next().unwrap(), content(line)))
        .collect();
    zip_of(
        &files
            .iter()
            .map(|(path, bytes)| (*path, &bytes[..]))
            .collect::<Vec<_>>(),
    )
}

#[test]
fn fuzzing_archive_paths_and_nesting_gives_only_clean_paths() {
    let samples = [
        "p/src/a.py\np/src/a.py/b.py\np/pom.xml\np/target/a.py\n__MACOSX/p/._a.py\n../a.py",
        "a.py\nb.zip!a.py+c/d.jar!e.py+/f.py\nC:\\g\\h.py.txt\nb.zip/a.py",
    ];
    fuzz_text(&samples, |text| {
        assert_clean(open("a.zip", &zip_of_lines(text, 0)))
    });
}

#[test]
fn fuzzing_archive_bytes_gives_only_clean_paths() {
    let files = [
        ("p/a.py", PROGRAM),
        ("p/b.zip", &zip_of(&[("a.py", PROGRAM)])),
    ];
    let samples = [
        zip_of(&files),
        tar_of(&files),
        gzip(&tar_of(&files)),
        fixture("project.7z"),
        fixture("locked-aes.zip"),
    ];
    fuzz(&samples, |bytes| assert_clean(open("a.zip", bytes)));
}

#[test]
fn fuzzing_download_names_gives_ids_that_differ() {
    let samples = [
        "\nAnna Müller_12_assignsubmission_file_/a.py\nB_3_assignsubmission_file_a.py\nG_assignsubmission_file/a.py",
        "\nmüller_LATE_123_45_a-1.py\nLATE_anon_x7_8_b.py\nben_124_text.html",
        "\nt/s/Team 4/A_B_c_12/a (2).py\nt/s/Team 4/D_E_f_13/Late Submission - a.py\nt/s/G_H_i_14/a.py",
        "{name}_{id}_{file}\nanna_1_a.py\nben_1_a.py\nanna.tar.gz\nanna/a.py",
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("class.zip");
    fuzz_text(&samples, |text| {
        let (pattern, names) = text.split_once('\n').unwrap_or(("", text));
        let naming = pattern.parse().map(Naming::Pattern).unwrap_or_default();
        std::fs::write(&path, zip_of_lines(names, 0)).unwrap();
        let Ok(class) = class(
            &path,
            &Options {
                naming,
                ..Options::default()
            },
        ) else {
            return;
        };
        assert!(class.entries.is_sorted_by(|a, b| a.id < b.id));
        class
            .entries
            .iter()
            .for_each(|entry| assert_clean(entry.open(&is_python, &Default::default())));
    });
}

#[test]
fn fuzzing_rosters_and_sheets_finds_no_panic() {
    let samples = [
        "Identifier,\"Full name\",Status,Group,\"Last modified (submission)\"\nParticipant 1,Anna,\"x - 2 days 3 hours late - \
         Extension granted until: 9 October 2026, 1:00 PM\",A,\"Monday, 5 October 2026, 11:59 PM\"\n",
        "Student,ID,Section,Sheet (7)\n Points Possible,,,10\n\"Müller, Anna\",1,A,\n",
        "sep=;\nVorname;Name;Matrikelnummer;E-Mail;due;submitted\nAnna;Berg;=\"01\";a@b;5.10.26;6.10.26 1:00\n",
        "\"usr_id,login\"\n\"1,\"\"anna\"\"\"\n",
    ];
    fuzz(&samples, |bytes| {
        let Ok(roster) = Sheet::parse(Path::new("a.csv"), bytes, None).and_then(Roster::from_sheet)
        else {
            return;
        };
        let _ = roster.check_dates();
        let mut amended = roster.list.clone();
        assert_eq!(
            amended.amend(roster.list.clone()).len(),
            roster.list.people.len()
        );
    });
}

#[test]
fn fuzzing_dates_keeps_a_day_in_order() {
    let samples = [
        "2026-10-25T23:59:30+02:00",
        "Sonntag, 25. März 2026, 23:59 Uhr",
        "10/25/26 11:59 p.m.",
        "1.2.2026",
    ];
    fuzz_text(&samples, |text| {
        assert!(Moment::earliest(text).ok() <= Moment::latest(text).ok())
    });
}

#[test]
fn fuzzing_text_decoding_gives_no_nul_or_mark() {
    let samples: [&[u8]; 4] = [
        b"\xef\xbb\xbfa\r\nb\xc3\xa4",
        b"\xff\xfea\0\r\0\n\0",
        b"\0a\0b\0\n",
        b"H\xf6he\r",
    ];
    fuzz(&samples, |bytes| {
        let text = crate::text::decode(bytes).unwrap_or_default();
        assert!(!text.contains('\0') && !text.starts_with('\u{feff}'));
        assert!(!crate::text::printable(&text).contains(char::is_control));
    });
}

#[test]
fn fuzzing_uploads_keeps_each_as_it_was_handed_in() {
    let samples = [
        "s/p/src/a.py\ns/p/src/a.py/b.py\ns/p/pom.xml\ns/p/target/a.py\ns/__MACOSX/p/._a.py\ns/../a.py\nt/a.py",
        "s/a.py\ns/b.zip!a.py+c/d.jar!e.py\ns/.git/x.py\ns/.testat-upload.json\ns/d:ta.txt\ns/d_ta.txt\nt/",
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("class.zip");
    let kept = folder.path().join("kept.zip");
    let nothing = Default::default();
    let seen = |entry: &crate::intake::Entry| format!("{:?}", entry.open(&is_python, &nothing));
    fuzz_text(&samples, |text| {
        std::fs::write(&path, zip_of_lines(text, 0)).unwrap();
        for entry in class(&path, &Options::default())
            .into_iter()
            .flat_map(|class| class.entries)
        {
            let upload = entry.upload(&nothing).unwrap();
            upload.write(std::fs::File::create(&kept).unwrap()).unwrap();
            assert_eq!(Upload::read(&kept).unwrap().hashes(), upload.hashes());
            let again = crate::intake::Entry::kept("", "", kept.clone(), entry.origin.platform);
            assert_eq!(seen(&again), seen(&entry));
        }
    });
}
