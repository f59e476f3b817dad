//! A run's logs, compressed in independent blocks.
//!
//! Each block is a zstd frame, after a skippable frame that gives its first game and its length, so
//! that a reader can hop from block to block. Inside are the logs as text, with each frequent command
//! in three bytes: spelling and compressing it would take longer than playing it.

use std::fs::File;
use std::io::{self, BufRead, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::header::FIRST_WORDS;
use crate::core::error::{Error, OnFile, Result};
use crate::core::game::Recorded;
use crate::core::input::file::require_ordinary_file;
use crate::core::input::text::MEGABYTE;

/// Even, so that the two games of a seed share a block. Part of the run format.
pub(crate) const BLOCK_GAMES: u64 = 32;

/// Bytes from this one up never occur in UTF-8, so they can start an abbreviation.
pub(super) const ABBREVIATION: u8 = 0xf8;

const COMPRESSION_LEVEL: i32 = 1;
/// zstd's mark of a skippable frame, then the length of what it holds.
const LABEL_START: [u8; 8] = [0x50, 0x2a, 0x4d, 0x18, 16, 0, 0, 0];
const LABEL_BYTES: usize = 24;
/// Of a block's logs as they are stored. Spelled out, they may take twice as much.
const MOST_BLOCK_BYTES: u64 = 128 * MEGABYTE;
/// Above the games of any run.
const MOST_FIRST_GAME: u64 = u32::MAX as u64;

/// Compresses blocks. It holds zstd's working memory, so keep one for each thread.
pub(crate) struct Packer(zstd::bulk::Compressor<'static>);

impl Packer {
    pub(crate) fn new() -> io::Result<Self> {
        let mut compressor = zstd::bulk::Compressor::new(COMPRESSION_LEVEL)?;
        compressor.include_checksum(true)?;
        Ok(Self(compressor))
    }

    pub(crate) fn pack(&mut self, first_game: u64, logs: &[u8]) -> Result<Vec<u8>> {
        if logs.len() as u64 > MOST_BLOCK_BYTES {
            return Err(Error::Input(format!(
                "cannot keep the games from {first_game}: {}; use --logs none",
                too_large()
            )));
        }
        let frame = self.0.compress(logs)?;
        Ok([&LABEL_START[..], &first_game.to_le_bytes(), &(frame.len() as u64).to_le_bytes(), &frame].concat())
    }
}

/// Where one block lies in the file.
#[derive(Clone, Copy)]
pub(crate) struct BlockSpan {
    pub(crate) first_game: u64,
    start: u64,
    pub(crate) end: u64,
}

pub(crate) enum BlockCheck {
    /// Its checksum is right, and it ends at this byte.
    Sound {
        end: u64,
    },
    /// The file ends before it does.
    Missing,
    Damaged,
}

pub(crate) struct Archive {
    pub(super) path: PathBuf,
    file: File,
    length: u64,
    /// Where the next label is.
    offset: u64,
}

impl Archive {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let file = require_ordinary_file(path).and_then(File::open).on_file("read", path)?;
        Ok(Self { path: path.to_owned(), length: file.metadata().on_file("read", path)?.len(), file, offset: 0 })
    }

    /// The next block, or `None` at the end or where the file is cut off.
    pub(crate) fn next_block(&mut self) -> Result<Option<BlockSpan>> {
        let start = self.offset + LABEL_BYTES as u64;
        if start > self.length {
            return Ok(None);
        }
        let mut label = [[0; 8]; 3];
        self.read_at(self.offset, label.as_flattened_mut())?;
        let [label_start, first_game, length] = label;
        let first_game = u64::from_le_bytes(first_game);
        if label_start != LABEL_START || first_game > MOST_FIRST_GAME {
            return Err(Error::Check(format!("{} is damaged at byte {}", self.path.display(), self.offset)));
        }
        let end = start.saturating_add(u64::from_le_bytes(length));
        if end > self.length {
            return Ok(None);
        }
        self.offset = end;
        Ok(Some(BlockSpan { first_game, start, end }))
    }

    /// Reads the next block, which is to be the one from `first_game`, for its checksum.
    pub(crate) fn check_next_block(&mut self, first_game: u64) -> Result<BlockCheck> {
        let block = match self.next_block() {
            Ok(Some(block)) if block.first_game == first_game => block,
            Ok(None) => return Ok(BlockCheck::Missing),
            Ok(Some(_)) | Err(Error::Check(_)) => return Ok(BlockCheck::Damaged),
            Err(error) => return Err(error),
        };
        match self.unpack(block, &mut io::sink()) {
            Ok(1..) => Ok(BlockCheck::Sound { end: block.end }),
            Ok(0) | Err(Error::Check(_)) => Ok(BlockCheck::Damaged),
            Err(error) => Err(error),
        }
    }

    /// Whether bytes are left that make no whole block.
    pub(crate) fn has_remainder(&self) -> bool {
        self.offset < self.length
    }

    /// The text of each log in a block.
    pub(crate) fn logs<G: Recorded>(&mut self, block: BlockSpan, rules: &G::Rules) -> Result<Vec<String>> {
        let mut bytes = Vec::new();
        self.unpack(block, &mut bytes)?;
        spell_out::<G>(&bytes, rules).map_err(|cause| self.damaged(block, &cause))
    }

    /// Returns the number of bytes. Damage is an [`Error::Check`].
    pub(super) fn unpack(&mut self, block: BlockSpan, unpacked: &mut impl Write) -> Result<u64> {
        self.file.seek(SeekFrom::Start(block.start)).on_file("read", &self.path)?;
        let length = zstd::Decoder::new((&self.file).take(block.end - block.start))
            .and_then(|decoder| io::copy(&mut decoder.take(MOST_BLOCK_BYTES + 1), unpacked));
        match length {
            Ok(length @ ..=MOST_BLOCK_BYTES) => Ok(length),
            Ok(_) => Err(self.damaged(block, &too_large())),
            // A disk that cannot be read just now may be sound.
            Err(cause) if cause.raw_os_error().is_some() => Err(cause).on_file("read", &self.path),
            Err(cause) => Err(self.damaged(block, &cause)),
        }
    }

    fn damaged(&self, block: BlockSpan, cause: &io::Error) -> Error {
        let path = self.path.display();
        Error::Check(format!("{path} is damaged in the block from game {}: {cause}", block.first_game))
    }

    /// The log of one game, if the archive has it.
    pub(crate) fn find<G: Recorded>(&mut self, game: u64, rules: &G::Rules) -> Result<Option<String>> {
        self.find_from::<G>(0, game, rules)
    }

    /// The same, searching from the block at `offset` on.
    pub(crate) fn find_from<G: Recorded>(
        &mut self,
        offset: u64,
        game: u64,
        rules: &G::Rules,
    ) -> Result<Option<String>> {
        self.offset = offset;
        while let Some(block) = self.next_block()? {
            // A ladder's blocks are shorter.
            if let Some(index @ 0..BLOCK_GAMES) = game.checked_sub(block.first_game)
                && let Some(log) = self.logs::<G>(block, rules)?.into_iter().nth(index as usize)
            {
                return Ok(Some(log));
            }
        }
        Ok(None)
    }

    fn read_at(&mut self, offset: u64, bytes: &mut [u8]) -> Result<()> {
        self.file.seek(SeekFrom::Start(offset)).and_then(|_| self.file.read_exact(bytes)).on_file("read", &self.path)
    }
}

fn too_large() -> io::Error {
    io::Error::other(format!(
        "the logs of {BLOCK_GAMES} games are over the limit of {} MB",
        MOST_BLOCK_BYTES / MEGABYTE
    ))
}

/// One line of a log, as a block holds it.
pub(super) enum StoredLine<'a> {
    Abbreviation([u8; 3]),
    /// With its line ending.
    Text(&'a str),
}

/// Takes the first line off an unpacked block. `None` if there is no sound one.
#[inline]
pub(super) fn take_line<'a>(bytes: &mut &'a [u8]) -> Option<StoredLine<'a>> {
    if let Some(verb) = bytes.first()?.checked_sub(ABBREVIATION) {
        let (&[_, from, to], rest) = bytes.split_first_chunk()?;
        *bytes = rest;
        return Some(StoredLine::Abbreviation([verb, from, to]));
    }
    let start = *bytes;
    let length = bytes.skip_until(b'\n').ok()?;
    str::from_utf8(&start[..length]).ok().map(StoredLine::Text)
}

/// The logs of a block, with each abbreviation as its line.
fn spell_out<G: Recorded>(mut bytes: &[u8], rules: &G::Rules) -> io::Result<Vec<String>> {
    let no_logs = || io::Error::other("it holds no logs");
    let mut logs: Vec<String> = Vec::new();
    let mut length = 0;
    while !bytes.is_empty() {
        if logs.is_empty() || bytes.starts_with(FIRST_WORDS.as_bytes()) {
            logs.push(String::new());
        }
        if logs.len() as u64 > BLOCK_GAMES {
            return Err(io::Error::other(format!("it holds more than {BLOCK_GAMES} logs")));
        }
        let log = logs.last_mut().ok_or_else(no_logs)?;
        let before = log.len();
        match take_line(&mut bytes).ok_or_else(no_logs)? {
            StoredLine::Abbreviation(abbreviation) => {
                G::write_command(rules, G::expand(rules, abbreviation).ok_or_else(no_logs)?, log);
                log.push('\n');
            }
            StoredLine::Text(line) => log.push_str(line),
        }
        length += (log.len() - before) as u64;
        if length > 2 * MOST_BLOCK_BYTES {
            return Err(too_large());
        }
    }
    Ok(logs)
}
