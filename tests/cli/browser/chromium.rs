//! Chromium, driven over the pipe of its DevTools protocol.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{Driver, Key};

const FLAGS: [&str; 9] = [
    "--headless",
    // Otherwise Chromium drops keys and clicks until a new page is painted, which can take long on a busy computer.
    "--allow-pre-commit-input",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
];
/// Chromium takes commands on descriptor 3 and answers on 4. The timeout bounds every wait.
const LAUNCH: &str = r#"exec timeout 600 "$0" "$@" 3<&0 4>&1 >/dev/null"#;

pub struct Chromium {
    process: Child,
    answers: BufReader<ChildStdout>,
    session: Option<Value>,
    calls: u64,
    _profile: TempDir,
}

impl Chromium {
    pub fn start() -> Self {
        let profile = TempDir::new().unwrap();
        let is_root = profile.path().metadata().unwrap().uid() == 0;
        let mut process = Command::new("sh")
            .args(["-c", LAUNCH])
            .arg(std::env::var_os("TESTAT_CHROMIUM").unwrap_or("chromium".into()))
            .args(FLAGS)
            .arg(format!("--user-data-dir={}", profile.path().display()))
            // Chromium refuses to start as root with its own sandbox.
            .args(is_root.then_some("--no-sandbox"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let answers = BufReader::new(process.stdout.take().unwrap());
        let mut browser = Self {
            process,
            answers,
            session: None,
            calls: 0,
            _profile: profile,
        };
        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let mut attached = browser.call(
            "Target.attachToTarget",
            json!({ "targetId": target["targetId"], "flatten": true }),
        );
        browser.session = Some(attached["sessionId"].take());
        browser.call("Page.enable", json!({}));
        browser.call("Runtime.enable", json!({}));
        browser
    }

    fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.send(method, parameters);
        let mut message = self.receive();
        while message["id"] != self.calls {
            message = self.receive();
        }
        assert!(message["error"].is_null(), "{method}: {message}");
        message["result"].take()
    }

    fn load(&mut self, method: &str, parameters: Value) {
        self.send(method, parameters);
        while self.receive()["method"] != "Page.loadEventFired" {}
    }

    fn send(&mut self, method: &str, parameters: Value) {
        self.calls += 1;
        let mut message = json!({ "id": self.calls, "method": method, "params": parameters });
        if let Some(session) = &self.session {
            message["sessionId"] = session.clone();
        }
        let mut pipe = self.process.stdin.as_ref().unwrap();
        // If Chromium is gone, the next answer says so.
        let _ = pipe.write_all(format!("{message}\0").as_bytes());
    }

    fn receive(&mut self) -> Value {
        let mut message = Vec::new();
        self.answers.read_until(0, &mut message).unwrap();
        assert_eq!(
            message.pop(),
            Some(0),
            "Chromium does not answer: install chromium, or set TESTAT_CHROMIUM"
        );
        let message: Value = serde_json::from_slice(&message).unwrap();
        let event = &message["method"];
        assert_ne!(
            event, "Page.javascriptDialogOpening",
            "a student's script ran"
        );
        assert_ne!(event, "Runtime.exceptionThrown", "{message}");
        message
    }
}

impl Driver for Chromium {
    fn visit(&mut self, url: &str) {
        self.load("Page.navigate", json!({ "url": url }));
    }

    fn reload(&mut self) {
        self.load("Page.reload", json!({}));
    }

    fn evaluate(&mut self, expression: &str) -> Result<Value, String> {
        let parameters =
            json!({ "expression": expression, "returnByValue": true, "awaitPromise": true });
        let mut answer = self.call("Runtime.evaluate", parameters);
        match &answer["exceptionDetails"] {
            Value::Null => Ok(answer["result"]["value"].take()),
            details => Err(details.to_string()),
        }
    }

    fn press(&mut self, key: Key) {
        let (name, code, text) = match key {
            Key::Character(character) => (character.to_string(), 0, character.to_string()),
            Key::Named("Enter", code, _) => ("Enter".to_owned(), code, "\r".to_owned()),
            Key::Named(name, code, _) => (name.to_owned(), code, String::new()),
        };
        for (kind, text) in [("keyDown", &*text), ("keyUp", "")] {
            let event =
                json!({ "type": kind, "key": name, "windowsVirtualKeyCode": code, "text": text });
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    fn click(&mut self, x: i64, y: i64) {
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({ "type": kind, "x": x, "y": y, "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    fn resize(&mut self, width: u32, height: u32) {
        let size =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", size);
    }

    fn prefer_dark(&mut self) {
        let dark = json!({ "features": [{ "name": "prefers-color-scheme", "value": "dark" }] });
        self.call("Emulation.setEmulatedMedia", dark);
    }

    fn pdf(&mut self) -> String {
        let printed = self.call("Page.printToPDF", json!({ "preferCSSPageSize": true }));
        printed["data"].as_str().unwrap().to_owned()
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        self.session = None;
        self.send("Browser.close", json!({}));
        // It ends only once all that it has to say is read.
        let _ = std::io::copy(&mut self.answers, &mut std::io::sink());
        let _ = self.process.wait();
    }
}
