//! Headless Chromium, driven over the pipe of its DevTools protocol.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const FLAGS: [&str; 8] = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
];
/// Chromium takes commands on descriptor 3 and answers on 4. The timeout bounds every wait.
const LAUNCH: &str = r#"exec timeout 300 "$0" "$@" 3<&0 4>&1 >/dev/null"#;

pub struct Browser {
    process: Child,
    answers: BufReader<ChildStdout>,
    session: Option<Value>,
    calls: u64,
    _profile: TempDir,
}

impl Browser {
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
        browser
    }

    pub fn open(&mut self, file: &Path) {
        self.visit(&format!("file://{}", file.display()));
    }

    pub fn visit(&mut self, url: &str) {
        self.send("Page.navigate", json!({ "url": url }));
        self.await_page();
    }

    pub fn reload(&mut self) {
        self.send("Page.reload", json!({}));
        self.await_page();
    }

    /// Asks again until the expression holds, also while the page loads anew.
    #[track_caller]
    pub fn wait_for(&mut self, expression: &str) {
        for _ in 0..1000 {
            self.send("Runtime.evaluate", json!({ "expression": format!("document.readyState == 'complete' && Boolean({expression})") }));
            if self.answer()["result"]["result"]["value"] == true {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        panic!(
            "never {expression}: {}",
            self.value("document.body.innerText")
        );
    }

    #[track_caller]
    pub fn wait_for_text(&mut self, selector: &str, text: &str) {
        self.wait_for(&format!(
            "document.querySelector({})?.textContent.includes({})",
            json!(selector),
            json!(text)
        ));
    }

    /// Presses a key for each character. A line break is Enter, and `↓` the arrow.
    pub fn keys(&mut self, keys: &str) {
        for key in keys.chars() {
            match key {
                '\n' => self.press("Enter", 13, "\r"),
                '\t' => self.press("Tab", 9, ""),
                '↓' => self.press("ArrowDown", 40, ""),
                _ => self.press(&key.to_string(), 0, &key.to_string()),
            }
        }
    }

    fn await_page(&mut self) {
        while self.receive()["method"] != "Page.loadEventFired" {}
        self.settle();
    }

    /// The value of a JavaScript expression, in which `all(SELECTOR)` lists the visible texts.
    pub fn value(&mut self, expression: &str) -> Value {
        let all = "all = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility()).map((e) => e.textContent)";
        let parameters = json!({ "expression": format!("{all}; {expression}"), "returnByValue": true, "awaitPromise": true });
        let mut answer = self.call("Runtime.evaluate", parameters);
        assert!(
            answer["exceptionDetails"].is_null(),
            "{expression}: {answer}"
        );
        answer["result"]["value"].take()
    }

    pub fn texts(&mut self, selector: &str) -> Vec<String> {
        serde_json::from_value(self.value(&format!("all({})", json!(selector)))).unwrap()
    }

    /// Uses the keyboard: moves the focus there, and presses Enter.
    pub fn activate(&mut self, selector: &str) {
        self.value(&format!(
            "document.querySelector({}).focus()",
            json!(selector)
        ));
        self.press("Enter", 13, "\r");
    }

    pub fn press(&mut self, key: &str, code: u8, text: &str) {
        for (kind, text) in [("keyDown", text), ("keyUp", "")] {
            self.call(
                "Input.dispatchKeyEvent",
                json!({ "type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text }),
            );
        }
        self.settle();
    }

    pub fn type_text(&mut self, text: &str) {
        self.call("Input.insertText", json!({ "text": text }));
        self.settle();
    }

    pub fn call(&mut self, method: &str, parameters: Value) -> Value {
        self.send(method, parameters);
        let mut message = self.answer();
        assert!(message["error"].is_null(), "{method}: {message}");
        message["result"].take()
    }

    fn answer(&mut self) -> Value {
        loop {
            let message = self.receive();
            if message["id"] == self.calls {
                return message;
            }
        }
    }

    /// Waits until pending events are handled and a frame is drawn.
    fn settle(&mut self) {
        let frame = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))))";
        self.send(
            "Runtime.evaluate",
            json!({ "expression": frame, "awaitPromise": true }),
        );
        // It fails if the page loads anew meanwhile.
        self.answer();
    }

    fn send(&mut self, method: &str, parameters: Value) {
        self.calls += 1;
        let mut message = json!({ "id": self.calls, "method": method, "params": parameters });
        if let Some(session) = &self.session {
            message["sessionId"] = session.clone();
        }
        // If Chromium is gone, the next answer says so.
        let _ = self
            .process
            .stdin
            .as_ref()
            .unwrap()
            .write_all(format!("{message}\0").as_bytes());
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
        assert_ne!(
            message["method"], "Page.javascriptDialogOpening",
            "a student's script ran"
        );
        message
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.session = None;
        self.send("Browser.close", json!({}));
        let _ = self.process.wait();
    }
}
