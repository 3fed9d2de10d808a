//! The flag `--svg`, and the file that it asks for.

use std::path::PathBuf;

use clap::Args;

#[derive(Args, Clone)]
pub(crate) struct SvgFlag {
    /// Save a picture of the answer; a batch gets -1, -2 and so on before the extension
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

/// An SVG document, and where to save it.
pub(crate) struct Picture {
    pub(crate) path: PathBuf,
    pub(crate) svg: String,
}

impl SvgFlag {
    /// The picture that `draw` makes, if one was asked for.
    pub(crate) fn draw(&self, draw: impl FnOnce() -> String) -> Option<Picture> {
        self.svg.clone().map(|path| Picture { path, svg: draw() })
    }

    pub(crate) fn is_given(&self) -> bool {
        self.svg.is_some()
    }

    /// The flag for the input of a batch that has this `number`.
    pub(crate) fn numbered(&self, number: usize) -> Self {
        let numbered = |path: &PathBuf| {
            let mut name = path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{number}"));
            path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
        };
        Self { svg: self.svg.as_ref().map(numbered) }
    }
}
