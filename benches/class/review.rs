//! Marking by hand in a large class, of which nearly all are marked already.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Instant;

use serde_json::{Value, json};

use crate::semester::{LARGE_CLASS, grade_large_class};
use crate::students::JAVA;
use crate::{Desk, testat};

const LEFT: usize = 50;

pub fn save_and_go_on(desk: &Desk) {
    let exercise = "title = 'Benchmark'\npairs = '.'\nmanual = [{ name = 'style' }, { name = 'comments' }]\nrubric = [{ name = 'a', text = 'Name it.' }]";
    fs::write(desk.path("cases/exercise.toml"), exercise).expect("room on the desk");
    grade_large_class(desk, "out", 0);
    let marked = |id: usize| {
        let points =
            |case| format!("[[override]]\nsubmission = '{id}'\ncase = '{case}'\npoints = 1\n\n");
        let comment = |line| {
            format!(
                "[[comment]]\nsubmission = '{id}'\nfile = '{}'\nline = {line}\nrubric = 'a'\n\n",
                JAVA.file
            )
        };
        [
            points("style"),
            if id < LEFT {
                String::new()
            } else {
                points("comments")
            },
            comment(3),
            comment(5),
        ]
        .concat()
    };
    fs::create_dir(desk.path("out/reviews"))
        .and_then(|()| {
            fs::write(
                desk.path("out/reviews/me.toml"),
                String::from_iter((0..LARGE_CLASS).map(marked)),
            )
        })
        .expect("room on the desk");
    let (mut server, address) = start_server(desk);
    let mut page = ask(&address, "student-none", None);
    let mut times = Vec::new();
    page = ask(&address, page["open"][0].as_str().expect("a student"), None);
    while let [Value::String(student), Value::String(next), ..] =
        &page["open"].as_array().expect("a list").clone()[..]
    {
        let seen = page["html"]
            .as_str()
            .and_then(|html| html.split("data-seen=\"").nth(1)?.split('"').next());
        let change = json!({ "kind": "points", "targets": [{ "student": student, "seen": seen, "cases": ["comments"] }], "value": "0.5", "reason": "", "overrule": false });
        let started = Instant::now();
        ask(
            &address,
            "change",
            Some(json!({ "change": change, "show": student })),
        );
        page = ask(&address, next, None);
        times.push(started.elapsed().as_millis());
    }
    server
        .kill()
        .and_then(|()| server.wait())
        .expect("the server ends");
    times.sort_unstable();
    assert_eq!(times.len(), LEFT - 1);
    println!(
        "review of {LARGE_CLASS}: saving and getting the next takes {} ms in the median, {} ms at most",
        times[times.len() / 2],
        times[times.len() - 1]
    );
}

/// `testat review out`, and its address.
pub fn start_server(desk: &Desk) -> (Child, String) {
    let mut server = testat()
        .args(["review", "out", "--tutor", "me", "--no-open", "--port", "0"])
        .current_dir(desk.path(""))
        .stdout(Stdio::piped())
        .spawn()
        .expect("testat starts");
    let mut lines = BufReader::new(server.stdout.take().expect("a pipe")).lines();
    let address = lines.next().expect("a line").expect("an address");
    (server, address)
}

pub fn ask(address: &str, page: &str, body: Option<Value>) -> Value {
    let answer = request(address, page, body);
    serde_json::from_str(&answer).expect(&answer)
}

pub fn request(address: &str, page: &str, body: Option<Value>) -> String {
    let (host, token) = address
        .trim_start_matches("http://")
        .split_once('/')
        .expect("a token");
    let (method, body) = body.map_or(("GET", String::new()), |body| ("POST", body.to_string()));
    let request = format!(
        "{method} /{token}{page} HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    );
    let (mut stream, mut answer) = (
        TcpStream::connect(host).expect("the server listens"),
        String::new(),
    );
    stream
        .write_all(request.as_bytes())
        .and_then(|()| stream.read_to_string(&mut answer))
        .expect("an answer");
    answer.split_once("\r\n\r\n").expect("a body").1.to_owned()
}
