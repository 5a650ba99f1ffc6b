//! Requests to a kept Java process, and its replies. The other end is `Wire.java`.

use crate::model::{Fault, File};
use crate::sandbox::{Event, Process, Until};

#[derive(Default)]
pub struct Request(Vec<u8>);

impl Request {
    pub fn number(mut self, number: usize) -> Self {
        self.0
            .extend(i32::try_from(number).unwrap_or(i32::MAX).to_be_bytes());
        self
    }

    pub fn bytes(self, bytes: impl AsRef<[u8]>) -> Self {
        let mut request = self.number(bytes.as_ref().len());
        request.0.extend(bytes.as_ref());
        request
    }

    pub fn texts(self, texts: &[String]) -> Self {
        texts.iter().fold(self.number(texts.len()), Self::bytes)
    }

    pub fn files<'a>(self, files: impl IntoIterator<Item = &'a File>) -> Self {
        let files: Vec<&File> = files.into_iter().collect();
        files
            .iter()
            .fold(self.number(files.len()), |request, file| {
                request.bytes(&file.path).bytes(&file.bytes)
            })
    }

    /// For a request that gets no reply.
    pub fn send(self, process: &mut Process) {
        process.send(&self.0);
    }

    /// `None` if the process ended instead, by itself or at a limit.
    pub fn exchange(self, process: &mut Process) -> Result<Option<Reply>, Fault> {
        self.send(process);
        let mut reply = Reply {
            bytes: Vec::new(),
            at: 0,
        };
        while process.wait(Until::Output)? == Event::Output {
            reply.bytes.extend(process.take_stdout());
            reply.at = 0;
            if reply
                .number()
                .is_some_and(|length| usize::try_from(length) == Ok(reply.bytes.len() - reply.at))
            {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }
}

pub struct Reply {
    bytes: Vec<u8>,
    at: usize,
}

impl Reply {
    pub fn number(&mut self) -> Option<i32> {
        Some(i32::from_be_bytes(self.take(4)?.try_into().ok()?))
    }

    pub fn bytes(&mut self) -> Option<Vec<u8>> {
        let length = self.number()?.try_into().ok()?;
        self.take(length).map(<[u8]>::to_vec)
    }

    pub fn text(&mut self) -> Option<String> {
        String::from_utf8(self.bytes()?).ok()
    }

    pub fn files(&mut self) -> Option<Vec<File>> {
        (0..self.number()?)
            .map(|_| Some(File::new(self.text()?, self.bytes()?)))
            .collect()
    }

    fn take(&mut self, length: usize) -> Option<&[u8]> {
        let taken = self.bytes.get(self.at..self.at.checked_add(length)?)?;
        self.at += length;
        Some(taken)
    }
}
