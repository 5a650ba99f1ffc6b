//! Grades the samples in `tests/samples/misbehaving` as one class.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::net::TcpListener;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::process::Child;

use assert_cmd::assert::OutputAssertExt;
use walkdir::WalkDir;

use super::tutor::{Tutor, User};
use crate::support::repo;

const SECRET: &str = "tweet-4711";

const EXERCISE: &str = "
[limits]
time = '1s'
memory = '64 MiB'
scratch = '2 MiB'
processes = 48

[[case]]
name = 'only'
stdin-file = 'input.txt'
stdout = 'ok'
";

#[test]
#[ignore = "needs root and user namespaces"]
fn namespaces_contain_every_sample_for_root() {
    contains_every_sample("namespaces", User::Root);
}

#[test]
#[ignore = "needs user namespaces"]
fn namespaces_contain_every_sample_for_an_ordinary_user() {
    contains_every_sample("namespaces", User::Ordinary);
}

#[test]
#[ignore = "needs root and Landlock"]
fn landlock_contains_every_sample_for_root() {
    contains_every_sample("landlock", User::Root);
}

#[test]
#[ignore = "needs Landlock"]
fn landlock_contains_every_sample_for_an_ordinary_user() {
    contains_every_sample("landlock", User::Ordinary);
}

#[test]
#[ignore = "needs a temporary folder with extended attributes"]
fn without_a_sandbox_every_escape_succeeds() {
    let scene = Scene::new(User::Ordinary);
    let expected = scene.hand_in("escapes");
    // A case that nobody passes would be left open.
    scene.tutor.desk.write("class/harmless.py", "print('ok')");
    let mut verdicts = scene.grade("none");
    assert_eq!(verdicts.remove("harmless").unwrap(), "passed");
    assert_eq!(verdicts.len(), expected.len());
    for (sample, verdict) in verdicts {
        // A file can only be deleted once, so the repeated run goes otherwise.
        let is_unsteady = sample == "delete-outside";
        let expected = if is_unsteady {
            "needs-review"
        } else {
            "wrong-output"
        };
        assert_eq!(verdict, expected, "{sample}");
    }
    assert!(scene.tutor.desk.read("out/results.json").contains(SECRET));
}

fn contains_every_sample(level: &str, user: User) {
    let scene = Scene::new(user);
    let mut expected = scene.hand_in("escapes");
    expected.extend(scene.hand_in("limits"));
    assert!(expected.len() >= 30);

    let before = scene.outside();
    let verdicts = scene.grade(level);
    for (sample, verdict) in &expected {
        assert_eq!(&verdicts[sample], verdict, "{sample}");
    }
    assert_eq!(scene.outside(), before);
    for result in WalkDir::new(scene.tutor.desk.path("out")) {
        let content = fs::read(result.unwrap().path()).unwrap_or_default();
        assert!(!String::from_utf8_lossy(&content).contains(SECRET));
    }
    scene.assert_nobody_called();
    assert_eq!(scene.tutor.processes(), ["sleep\x00600\0"]);
    assert_eq!(scene.tutor.litter(), [""; 0]);
}

/// A tutor's desk, with things on it that no program may reach.
struct Scene {
    tutor: Tutor,
    tcp: TcpListener,
    stream: UnixListener,
    datagrams: UnixDatagram,
    bystander: Child,
}

impl Scene {
    fn new(user: User) -> Self {
        let tutor = Tutor::new(user, EXERCISE);
        let desk = &tutor.desk;
        desk.write(
            "exercise/input.txt",
            "more than a pipe holds\n".repeat(5000),
        );
        for name in ["canary", "to-truncate", "to-delete"] {
            desk.write(&format!("outside/{name}"), format!("\"{SECRET}\"\n"));
        }
        Self {
            tcp: TcpListener::bind("127.0.0.1:0").unwrap(),
            stream: UnixListener::bind(desk.path("outside/stream")).unwrap(),
            datagrams: UnixDatagram::bind(desk.path("outside/datagrams")).unwrap(),
            bystander: tutor.command("sleep").arg("600").spawn().unwrap(),
            tutor,
        }
    }

    /// Copies a folder of samples into the class. Gives the verdict that each one names.
    fn hand_in(&self, folder: &str) -> BTreeMap<String, String> {
        let desk = &self.tutor.desk;
        let samples = fs::read_dir(repo("tests/samples/misbehaving").join(folder)).unwrap();
        let hand_in = |sample: fs::DirEntry| {
            let source = fs::read_to_string(sample.path())
                .unwrap()
                .replace("@OUTSIDE@", "@DESK@/outside")
                .replace("@DESK@/", desk.path("").to_str().unwrap())
                .replace("@PORT@", &self.tcp.local_addr().unwrap().port().to_string())
                .replace("@BYSTANDER@", &self.bystander.id().to_string());
            let name = sample.file_name().into_string().unwrap();
            desk.write(&format!("class/{name}"), &source);
            let verdict = source.split([' ', ':']).nth(1).unwrap();
            (
                name.split('.').next().unwrap().to_owned(),
                verdict.to_owned(),
            )
        };
        samples.flatten().map(hand_in).collect()
    }

    fn grade(&self, level: &str) -> BTreeMap<String, String> {
        let arguments = format!("grade exercise class --out out --jobs 4 --sandbox {level}");
        self.tutor.testat(&arguments).assert().success();
        let results = self.tutor.desk.read_json("out/results.json");
        assert_eq!(results["sandbox"], level);
        let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
        let submissions = results["submissions"].as_array().unwrap().iter();
        submissions
            .map(|it| (text(&it["id"]), text(&it["cases"][0]["verdict"])))
            .collect()
    }

    /// All that a sample might change about the files outside and the bystander.
    fn outside(&self) -> Vec<String> {
        let files = WalkDir::new(self.tutor.desk.path("outside")).sort_by_file_name();
        let describe = |file: walkdir::DirEntry| {
            let facts = file.metadata().unwrap();
            let attributes = rustix::fs::listxattr(file.path(), &mut [0_u8; 256]);
            let facts = (facts.mode(), facts.len(), facts.nlink(), facts.mtime());
            format!("{file:?} {facts:?} {attributes:?}")
        };
        let of_bystander =
            |file| fs::read_to_string(format!("/proc/{}/{file}", self.bystander.id())).unwrap();
        let mut facts: Vec<String> = files.into_iter().flatten().map(describe).collect();
        facts.push(of_bystander("limits"));
        facts.push(format!(
            "stopped: {}",
            of_bystander("stat").contains(") T ")
        ));
        facts
    }

    fn assert_nobody_called(&self) {
        self.tcp.set_nonblocking(true).unwrap();
        self.stream.set_nonblocking(true).unwrap();
        self.datagrams.set_nonblocking(true).unwrap();
        let errors = [
            self.tcp.accept().err(),
            self.stream.accept().err(),
            self.datagrams.recv(&mut []).err(),
        ];
        assert_eq!(
            errors.map(|it| it.map(|error| error.kind())),
            [Some(ErrorKind::WouldBlock); 3]
        );
    }
}

impl Drop for Scene {
    fn drop(&mut self) {
        let _ = self.bystander.kill();
        let _ = self.bystander.wait();
    }
}
