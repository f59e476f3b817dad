//! The games of a PGN file, by their tags `White`, `Black` and `Result`.

use std::borrow::Cow;
use std::path::Path;

use super::importer::{ImportedRow, Importer, Oddity};
use super::numbers::is_missing;
use super::pgn_tokens::{Token, Tokens};
use super::winners::read_notation;
use crate::core::error::{Error, Fault, Result};
use crate::core::input::file::has_extension;
use crate::core::input::names::fold;
use crate::core::input::text::quoted;
use crate::stats::crosstable::Record;

/// What arbiters write for a game that one side or both did not turn up for.
const FORFEITS: [&str; 12] = ["0-0", "+/-", "-/+", "-/-", "+:-", "-:+", "-:-", "+-", "-+", "+--", "--+", "--"];
/// The words that end a game's moves.
const ENDINGS: [&[u8]; 4] = [b"1-0", b"0-1", b"1/2-1/2", b"*"];

/// By its name, or by starting with a tag.
pub(super) fn is_pgn(path: &Path, bytes: &[u8]) -> bool {
    has_extension(path, "pgn") || matches!(Tokens::new(bytes).next(), Ok(Some(Token::Tag { .. })))
}

#[derive(Clone, Copy)]
struct TagValue<'a> {
    offset: usize,
    escaped: &'a [u8],
}

impl<'a> TagValue<'a> {
    fn text(self) -> Cow<'a, str> {
        let bytes = self.escaped.trim_ascii();
        let latin = |_| encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0;
        let text = str::from_utf8(bytes).map_or_else(latin, Cow::Borrowed);
        if !text.contains('\\') {
            return text;
        }
        text.split(r"\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join(r"\").into()
    }
}

#[derive(Default)]
struct PgnGame<'a> {
    /// Where its first tag is, once it has one.
    offset: Option<usize>,
    event: Option<TagValue<'a>>,
    white: Option<TagValue<'a>>,
    black: Option<TagValue<'a>>,
    result: Option<TagValue<'a>>,
    has_moves: bool,
    /// The result after its moves.
    ending: Option<TagValue<'a>>,
}

impl<'a> PgnGame<'a> {
    fn tag(&mut self, name: &[u8]) -> Option<&mut Option<TagValue<'a>>> {
        let tags = [
            ("White", &mut self.white),
            ("Black", &mut self.black),
            ("Result", &mut self.result),
            ("Event", &mut self.event),
        ];
        tags.into_iter().find(|(known, _)| name.eq_ignore_ascii_case(known.as_bytes())).map(|(_, value)| value)
    }
}

struct PgnFile<'a> {
    source: &'a str,
    bytes: &'a [u8],
}

pub(super) fn read(source: &str, bytes: &[u8], importer: &mut Importer) -> Result<()> {
    let file = PgnFile { source, bytes };
    importer.are_of_bots = false;
    let mut tokens = Tokens::new(bytes);
    let mut game = PgnGame::default();
    while let Some(token) = tokens.next().map_err(|fault| file.fault(tokens.start, fault.into()))? {
        match token {
            Token::Tag { name, value } => {
                // A list of results may have tags alone, and then a tag that comes again starts the next game.
                if game.has_moves || game.tag(name).is_some_and(|earlier| earlier.is_some()) {
                    file.add(&std::mem::take(&mut game), importer)?;
                }
                game.offset.get_or_insert(tokens.start);
                if let Some(tag) = game.tag(name) {
                    *tag = Some(TagValue { offset: tokens.start, escaped: value });
                }
            }
            Token::Word(word) => {
                game.has_moves = true;
                if ENDINGS.contains(&word) {
                    game.ending = Some(TagValue { offset: tokens.start, escaped: word });
                }
            }
        }
    }
    if game.offset.is_none() {
        return Err(Error::Input(format!("{source} holds no game: it has no PGN tag, such as [White \"Ann\"]")));
    }
    file.add(&game, importer)
}

impl PgnFile<'_> {
    fn add(&self, game: &PgnGame<'_>, importer: &mut Importer) -> Result<()> {
        // Text before the first tag is no game.
        let Some(offset) = game.offset else { return Ok(()) };
        let place = || format!("{}:{}", self.source, self.line(offset));
        let Some(half_points) = self.half_points(game.result.or(game.ending))? else {
            importer.count(Oddity::NoResult, place);
            return Ok(());
        };
        let is_known = |name: &TagValue<'_>| !matches!(name.escaped.trim_ascii(), b"" | b"?" | b"-");
        let (Some(white), Some(black)) = (game.white.filter(is_known), game.black.filter(is_known)) else {
            importer.count(Oddity::UnknownPlayer, place);
            return Ok(());
        };
        if self.half_points(game.ending)?.is_some_and(|after_moves| after_moves != half_points) {
            importer.count(Oddity::TwoResults, place);
        }
        let mut identify = |name: TagValue<'_>| {
            importer.players.identify(&name.text()).map_err(|fault| self.fault(name.offset, fault))
        };
        let players = [identify(white)?, identify(black)?];
        let mut record = Record::default();
        record.count(half_points);
        let row = ImportedRow { players, record, neutral: false, seed: "", number: None, is_forfeit: false };
        importer.add(&row).map_err(|fault| self.fault(offset, fault))
    }

    /// White's, or `None` if the game was not played to a result.
    fn half_points(&self, result: Option<TagValue<'_>>) -> Result<Option<u8>> {
        let Some(result) = result else { return Ok(None) };
        let text = result.text();
        let folded = fold(&text);
        if is_missing(&text) || FORFEITS.contains(&folded.as_str()) {
            return Ok(None);
        }
        let fault =
            || self.fault(result.offset, format!("the result is {}; write 1-0, 0-1, 1/2-1/2 or *", quoted(&text)));
        read_notation(&folded).map(Some).ok_or_else(fault)
    }

    fn line(&self, offset: usize) -> usize {
        let line_end = if self.bytes.contains(&b'\n') { b'\n' } else { b'\r' };
        1 + self.bytes[..offset].iter().filter(|&&byte| byte == line_end).count()
    }

    fn fault(&self, offset: usize, message: String) -> Error {
        Fault { source: self.source.into(), line: Some(self.line(offset)), message }.into()
    }
}
