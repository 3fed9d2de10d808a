//! Reading a file or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::answer::Answer;

const MAX_MIB: u64 = 256;

/// The text of `path`, or of standard input if that is `-`.
pub(crate) fn read(path: &Path) -> Result<String, Answer> {
    let read = || {
        let source: Box<dyn Read> =
            if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        if source.take((MAX_MIB << 20) + 1).read_to_end(&mut bytes)? as u64 > MAX_MIB << 20 {
            return Err(io::Error::other(format!("the input is over the limit of {MAX_MIB} MiB")));
        }
        if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") || bytes.contains(&0) {
            return Err(io::Error::other("it is in UTF-16, or is no text; save it as UTF-8"));
        }
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    };
    read().map_err(|error| Answer::failed(format!("{}: {error}", path.display())))
}
