//! Tests that measure what `farpoint shot` draws. They need a GPU driver, which may be a software one.

mod discs;
mod eclipse;
mod refusals;

use std::io::Cursor;

use assert_cmd::Command;
use serde_json::Value;

/// A picture, and what `shot` said of it.
struct Shot {
    width: usize,
    height: usize,
    /// sRGB, in rows from the top left.
    pixels: Vec<[u8; 3]>,
    report: Value,
}

impl Shot {
    /// Runs `farpoint shot` with options that are parted by spaces.
    fn take(options: &str) -> Self {
        Self::take_with(options, &[])
    }

    /// The same, with verbs to carry out last.
    fn take_with(options: &str, verbs: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("shot.png");
        let mut command = Command::new(env!("CARGO_BIN_EXE_farpoint"));
        command.args(["shot", "--json", "-o"]).arg(&file).args(options.split(' '));
        command.args(verbs.iter().flat_map(|verb| ["--do", verb]));
        let report =
            serde_json::from_slice(&command.assert().success().get_output().stdout).unwrap();

        let mut reader =
            png::Decoder::new(Cursor::new(std::fs::read(file).unwrap())).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        let (width, height) = (frame.width as usize, frame.height as usize);
        Self { width, height, pixels: bytes.as_chunks().0.to_vec(), report }
    }

    fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        self.pixels[y * self.width + x]
    }

    /// The mean of a pixel's three parts, from 0 to 255.
    fn brightness(&self, x: usize, y: usize) -> f64 {
        self.pixel(x, y).into_iter().map(f64::from).sum::<f64>() / 3.0
    }

    /// The mean brightness of the square that reaches `half` pixels each way from one.
    fn brightness_around(&self, x: usize, y: usize, half: usize) -> f64 {
        let row = |y| (x - half..=x + half).map(move |x| self.brightness(x, y));
        (y - half..=y + half).flat_map(row).sum::<f64>() / ((2 * half + 1) * (2 * half + 1)) as f64
    }
}
