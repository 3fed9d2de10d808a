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
    read().map_err(|error| {
        let name = path.to_string_lossy();
        // Boards, moves and cycles have these in them, and no extension.
        let is_input =
            name.contains([' ', ',', '(', '\'']) || name.chars().all(|c| c.is_ascii_digit());
        if !path.exists() && path.extension().is_none() && is_input {
            return in_place_of_a_file(&[&name]);
        }
        Answer::failed(format!("{name}: {error}"))
    })
}

/// What to say when the arguments `words` are the input itself, where the name of a file belongs.
pub(crate) fn in_place_of_a_file(words: &[&str]) -> Answer {
    let quoted = |word: &String| match word.contains([' ', '(', '\'']) {
        true => format!("\"{word}\""),
        false => word.clone(),
    };
    let arguments = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let mut arguments: Vec<_> = arguments.collect();
    if let Some(first) = arguments.windows(words.len()).position(|run| run == words) {
        arguments.splice(first..first + words.len(), ["-".to_owned()]);
    }
    let (text, arguments) =
        (words.join(" "), Vec::from_iter(arguments.iter().map(quoted)).join(" "));
    Answer::failed(format!(
        "there is no file `{text}`. If that is the input itself, type: echo \"{text}\" | quarterturn {arguments}"
    ))
}
