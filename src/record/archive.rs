//! A run's logs, compressed in independent blocks.
//!
//! Each block is a zstd frame, after a skippable frame that gives its first game and its length, so
//! that a reader can hop from block to block. Inside are the logs as text, with each frequent command
//! in three bytes: spelling and compressing it would take longer than playing it.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::header::FIRST_WORDS;
use super::log::MOST_LOG_BYTES;
use crate::error::{Error, OnFile, Result};
use crate::game::Recorded;

/// Even, so that a block holds whole pairs. Part of the run format.
pub(crate) const BLOCK_GAMES: u64 = 32;

/// Bytes from this one up never occur in UTF-8, so they can start an abbreviation.
pub(super) const ABBREVIATION: u8 = 0xf8;

const COMPRESSION_LEVEL: i32 = 1;
/// zstd's mark of a skippable frame, then the length of what it holds.
const LABEL_START: [u8; 8] = [0x50, 0x2a, 0x4d, 0x18, 16, 0, 0, 0];
const LABEL_BYTES: usize = 24;
const MOST_BLOCK_BYTES: u64 = 2 * MOST_LOG_BYTES;

/// Compresses blocks. It holds zstd's working memory, so keep one for each thread.
pub(crate) struct Packer(zstd::bulk::Compressor<'static>);

impl Packer {
    pub(crate) fn new() -> io::Result<Self> {
        let mut compressor = zstd::bulk::Compressor::new(COMPRESSION_LEVEL)?;
        compressor.include_checksum(true)?;
        Ok(Self(compressor))
    }

    pub(crate) fn pack(&mut self, first_game: u64, logs: &[u8]) -> io::Result<Vec<u8>> {
        let frame = self.0.compress(logs)?;
        Ok([&LABEL_START[..], &first_game.to_le_bytes(), &(frame.len() as u64).to_le_bytes(), &frame].concat())
    }
}

/// Where one block lies in the file.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub(crate) first_game: u64,
    start: u64,
    pub(crate) end: u64,
}

pub(crate) struct Archive {
    path: PathBuf,
    file: File,
    length: u64,
    /// Where the next label is.
    offset: u64,
}

impl Archive {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let file = File::open(path).on_file("read", path)?;
        Ok(Self { path: path.to_owned(), length: file.metadata().on_file("read", path)?.len(), file, offset: 0 })
    }

    /// The next block, or `None` at the end or where the file is cut off.
    pub(crate) fn next_block(&mut self) -> Result<Option<Block>> {
        let start = self.offset + LABEL_BYTES as u64;
        if start > self.length {
            return Ok(None);
        }
        let mut label = [[0; 8]; 3];
        self.read_at(self.offset, label.as_flattened_mut())?;
        if label[0] != LABEL_START {
            return Err(Error::Check(format!("{} is damaged at byte {}", self.path.display(), self.offset)));
        }
        let end = start.saturating_add(u64::from_le_bytes(label[2]));
        if end > self.length {
            return Ok(None);
        }
        self.offset = end;
        Ok(Some(Block { first_game: u64::from_le_bytes(label[1]), start, end }))
    }

    /// Whether bytes are left that make no whole block.
    pub(crate) fn has_remainder(&self) -> bool {
        self.offset < self.length
    }

    /// The text of each log in a block.
    pub(crate) fn logs<G: Recorded>(&mut self, block: Block, rules: &G::Rules) -> Result<Vec<String>> {
        self.file.seek(SeekFrom::Start(block.start)).on_file("read", &self.path)?;
        let mut bytes = Vec::new();
        let text = zstd::Decoder::new((&self.file).take(block.end - block.start))
            .and_then(|decoder| decoder.take(MOST_BLOCK_BYTES).read_to_end(&mut bytes))
            .and_then(|_| spell_out::<G>(&bytes, rules).ok_or(io::Error::other("it holds no logs")));
        let text = text.map_err(|cause| {
            let (path, first) = (self.path.display(), block.first_game);
            Error::Check(format!("{path} is damaged in the block from game {first}: {cause}"))
        })?;
        let mut logs: Vec<String> = Vec::new();
        for line in text.split_inclusive('\n') {
            match logs.last_mut() {
                Some(log) if !line.starts_with(FIRST_WORDS) => log.push_str(line),
                _ => logs.push(line.into()),
            }
        }
        Ok(logs)
    }

    /// The log of one game, if the archive has it.
    pub(crate) fn find<G: Recorded>(&mut self, game: u64, rules: &G::Rules) -> Result<Option<String>> {
        self.offset = 0;
        while let Some(block) = self.next_block()? {
            if let Some(index @ 0..BLOCK_GAMES) = game.checked_sub(block.first_game) {
                return Ok(self.logs::<G>(block, rules)?.into_iter().nth(index as usize));
            }
        }
        Ok(None)
    }

    fn read_at(&mut self, offset: u64, bytes: &mut [u8]) -> Result<()> {
        self.file.seek(SeekFrom::Start(offset)).and_then(|_| self.file.read_exact(bytes)).on_file("read", &self.path)
    }
}

/// The text of a block, with each abbreviation as its line.
fn spell_out<G: Recorded>(mut bytes: &[u8], rules: &G::Rules) -> Option<String> {
    let mut text = String::new();
    while let Some(at) = bytes.iter().position(|&byte| byte >= ABBREVIATION) {
        let (&[verb, first, second], rest) = bytes[at..].split_first_chunk()?;
        text.push_str(str::from_utf8(&bytes[..at]).ok()?);
        G::write_command(rules, G::expand(rules, [verb - ABBREVIATION, first, second])?, &mut text);
        text.push('\n');
        bytes = (text.len() as u64 <= 4 * MOST_BLOCK_BYTES).then_some(rest)?;
    }
    Some(text + str::from_utf8(bytes).ok()?)
}
