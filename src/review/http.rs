//! One bounded request and its answer on a connection, which is closed afterwards.

use std::fs::File;
use std::io::{self, Read, Seek, Write};

const LONGEST_HEAD: usize = 32 << 10;
const MOST_HEADERS: usize = 64;
const LONGEST_BODY: usize = 8 << 20;

pub struct Head {
    pub method: String,
    pub path: String,
    headers: Vec<(String, String)>,
    /// The start of the body, which came along.
    rest: Vec<u8>,
}

pub struct Response {
    pub status: u16,
    pub kind: &'static str,
    pub body: Body,
}

pub enum Body {
    Text(String),
    File(File),
}

impl Head {
    pub fn read(stream: &mut impl Read) -> Result<Self, Response> {
        let mut bytes = Vec::new();
        let mut piece = [0; 4096];
        while bytes.len() < LONGEST_HEAD {
            let count = stream
                .read(&mut piece)
                .ok()
                .filter(|count| *count > 0)
                .ok_or_else(|| Response::text(400, "the request ends early"))?;
            bytes.extend(&piece[..count]);
            let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
            let mut request = httparse::Request::new(&mut headers);
            if let httparse::Status::Complete(length) = request
                .parse(&bytes)
                .map_err(|error| Response::text(400, error))?
            {
                let header = |header: &httparse::Header| {
                    (
                        header.name.to_lowercase(),
                        String::from_utf8_lossy(header.value).into_owned(),
                    )
                };
                return Ok(Self {
                    method: request.method.unwrap_or_default().to_owned(),
                    path: request.path.unwrap_or_default().to_owned(),
                    headers: request.headers.iter().map(header).collect(),
                    rest: bytes[length..].to_vec(),
                });
            }
        }
        Err(Response::text(431, "the request's head is too long"))
    }

    /// All values under this name in small letters.
    pub fn header(&self, name: &str) -> Vec<&str> {
        self.headers
            .iter()
            .filter(|(own, _)| own == name)
            .map(|(_, value)| &**value)
            .collect()
    }

    pub fn body(&self, stream: &mut impl Read) -> Result<Vec<u8>, Response> {
        let length = self
            .header("content-length")
            .join(",")
            .parse()
            .map_err(|_| Response::text(411, "the request has no length"))?;
        if length > LONGEST_BODY {
            return Err(Response::text(413, "the request is too long"));
        }
        let mut body = vec![0; length];
        self.rest
            .chain(stream)
            .read_exact(&mut body)
            .map_err(|error| Response::text(400, error))?;
        Ok(body)
    }
}

impl Response {
    pub fn ok(kind: &'static str, body: String) -> Self {
        Self {
            status: 200,
            kind,
            body: Body::Text(body),
        }
    }

    pub fn page(file: File) -> Self {
        Self {
            status: 200,
            kind: "text/html",
            body: Body::File(file),
        }
    }

    pub fn text(status: u16, text: impl ToString) -> Self {
        Self {
            status,
            kind: "text/plain",
            body: Body::Text(text.to_string()),
        }
    }

    /// The body of a redirection is where it leads.
    pub fn write(self, mut stream: impl Write) -> io::Result<()> {
        let Self { status, kind, body } = self;
        let (location, length) = match &body {
            Body::Text(text) if status == 303 => {
                (format!("Location: {text}\r\n"), text.len() as u64)
            }
            Body::Text(text) => (String::new(), text.len() as u64),
            Body::File(file) => (String::new(), file.metadata()?.len()),
        };
        let head = format!(
            "HTTP/1.1 {status} \r\n{location}Content-Type: {kind}; charset=utf-8\r\nContent-Length: {}\r\nConnection: close\r\nCache-Control: no-store\r\n\
             Referrer-Policy: same-origin\r\nX-Content-Type-Options: nosniff\r\nContent-Security-Policy: frame-ancestors 'none'\r\n\r\n",
            length
        );
        match body {
            Body::Text(text) => stream.write_all((head + &text).as_bytes()),
            Body::File(mut file) => {
                file.rewind()?;
                io::copy(&mut head.as_bytes().chain(file), &mut stream).map(drop)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fuzzing_requests_gives_no_body_that_was_not_sent() {
        crate::fuzz::fuzz_text(
            &["POST /a/change HTTP/1.1\r\nHost: a\r\nContent-Length: 2\r\n\r\n{}"],
            |text| {
                let mut stream = text.as_bytes();
                if let Ok(body) = Head::read(&mut stream).and_then(|head| head.body(&mut stream)) {
                    assert!(body.len() < text.len());
                }
            },
        );
    }
}
