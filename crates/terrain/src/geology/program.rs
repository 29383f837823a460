//! A geology as words, which the shader reads as its `Program`.
//!
//! Each stage writes its fields in the order of the struct in its `.wgsl` file. All are scalars, so
//! nothing is padded.

use farpoint_procedural::noise::{Fractal, Scatter, Simplex};

/// The lengths of the pools in `mod.wgsl`. Each is over what a body of any size can need.
const SIMPLEXES: usize = 96;
const OCTAVES: usize = 32;
const SCATTERS: usize = 232;

/// The words of some fields.
macro_rules! words {
    ($($field:expr),+ $(,)?) => { [$($crate::geology::program::Field::word($field)),+] };
}
pub(super) use words;

pub(super) trait Field {
    fn word(self) -> u32;
}

impl Field for f32 {
    fn word(self) -> u32 {
        debug_assert!(self.is_finite(), "a shader may take every number to be finite");
        self.to_bits()
    }
}

impl Field for usize {
    fn word(self) -> u32 {
        self as u32
    }
}

impl Field for bool {
    fn word(self) -> u32 {
        self.into()
    }
}

/// The stages name their layers of noise and their rasters by places in the pools that follow them.
#[derive(Default)]
pub(super) struct Program {
    stages: Vec<u32>,
    simplexes: Vec<[u32; 34]>,
    octaves: Vec<[u32; 36]>,
    scatters: Vec<[u32; 26]>,
    rasters: Vec<u8>,
}

impl Program {
    /// Writes the next fields.
    pub fn put<const N: usize>(&mut self, words: [u32; N]) {
        self.stages.extend(words);
    }

    /// Writes a count, and then an array of `room` records. An option is a list of at most one.
    pub fn list<T, const N: usize>(
        &mut self,
        room: usize,
        items: impl IntoIterator<Item = T>,
        record: impl Fn(&mut Self, T) -> [u32; N],
    ) {
        let records: Vec<_> = items.into_iter().map(|item| record(self, item)).collect();
        self.put(words![records.len()]);
        pad(&mut self.stages, &records, room);
    }

    pub fn simplex(&mut self, layer: &Simplex) -> usize {
        self.simplexes.push(layer.to_words());
        self.simplexes.len() - 1
    }

    pub fn scatter(&mut self, layer: &Scatter) -> usize {
        self.scatters.push(layer.to_words());
        self.scatters.len() - 1
    }

    /// The place of its first octave in the low half of a word, and that past its last in the high.
    pub fn fractal(&mut self, fractal: &Fractal) -> usize {
        let first = self.octaves.len();
        self.octaves.extend(fractal.to_words());
        self.octaves.len() << 16 | first
    }

    /// The place of its first byte.
    pub fn raster(&mut self, bytes: &[u8]) -> usize {
        self.rasters.extend_from_slice(bytes);
        self.rasters.len() - bytes.len()
    }

    pub fn finish(self) -> Vec<u32> {
        let Self { stages: mut words, simplexes, octaves, scatters, mut rasters } = self;
        pad(&mut words, &simplexes, SIMPLEXES);
        pad(&mut words, &octaves, OCTAVES);
        pad(&mut words, &scatters, SCATTERS);
        // A shader's last array cannot be empty.
        rasters.extend([0; 4]);
        words.extend(rasters.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)));
        words
    }
}

fn pad<const N: usize>(words: &mut Vec<u32>, records: &[[u32; N]], room: usize) {
    assert!(records.len() <= room, "the shader has room for {room} records");
    words.extend(records.as_flattened());
    words.resize(words.len() + N * (room - records.len()), 0);
}
