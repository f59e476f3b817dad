//! A workbook as the zip archive of XML files that it is.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Write};
use std::ops::Range;

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::core::input::text::MEGABYTE;

const MOST_UNPACKED_BYTES: u64 = 32 * MEGABYTE;

/// Why a library could not read a workbook.
pub(super) fn damaged(cause: impl std::fmt::Display) -> String {
    format!("this is no .xlsx workbook, or it is damaged or has a password ({cause})")
}

pub(super) struct Package<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Package<'a> {
    /// Refuses one that unpacks to too much. The sizes that it states may be false, so it is unpacked to see.
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, String> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let mut room = MOST_UNPACKED_BYTES;
        for index in 0..archive.len() {
            let part = archive.by_index(index).map_err(damaged)?;
            let length = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged)?;
            room = room.checked_sub(length).ok_or_else(|| {
                format!("unpacked, the workbook is over the limit of {} MB", MOST_UNPACKED_BYTES / MEGABYTE)
            })?;
        }
        Ok(Self(archive))
    }

    /// The text of one file of the archive.
    pub(super) fn part(&mut self, name: &str) -> Result<String, String> {
        let text = io::read_to_string(self.0.by_name(name).map_err(damaged)?).map_err(damaged)?;
        Ok(text.trim_start_matches('\u{feff}').into())
    }

    /// The archive with some files replaced, or left out where the text is `None`. The others are copied as they are.
    pub(super) fn with_parts(mut self, changed: &BTreeMap<String, Option<String>>) -> zip::result::ZipResult<Vec<u8>> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for index in 0..self.0.len() {
            let part = self.0.by_index_raw(index)?;
            let name = part.name()?.into_owned();
            match changed.get(&name) {
                None => writer.raw_copy_file(part)?,
                Some(None) => {}
                Some(Some(text)) => {
                    writer.start_file(name, SimpleFileOptions::default())?;
                    writer.write_all(text.as_bytes())?;
                }
            }
        }
        Ok(writer.finish()?.into_inner())
    }
}

/// An element of an XML text.
pub(super) struct Element<'x> {
    pub(super) span: Range<usize>,
    /// What is between its tags, as it is written.
    pub(super) content: &'x str,
    tag: BytesStart<'x>,
}

/// The outermost elements of this name, in any namespace.
pub(super) fn elements<'x>(xml: &'x str, name: &str) -> Result<Vec<Element<'x>>, String> {
    let mut reader = quick_xml::Reader::from_str(xml);
    let mut found = Vec::new();
    // Each pass reads on, or is the last.
    loop {
        let start = reader.buffer_position() as usize;
        let (tag, content) = match reader.read_event().map_err(damaged)? {
            Event::Start(tag) if tag.local_name().into_inner() == name => {
                let span = reader.read_to_end(tag.name()).map_err(damaged)?;
                (tag, &xml[span.start as usize..span.end as usize])
            }
            Event::Empty(tag) if tag.local_name().into_inner() == name => (tag, ""),
            Event::Eof => return Ok(found),
            _ => continue,
        };
        found.push(Element { span: start..reader.buffer_position() as usize, content, tag });
    }
}

impl Element<'_> {
    /// In any namespace.
    pub(super) fn attribute(&self, name: &str) -> Option<String> {
        let attribute = self.tag.attributes().flatten().find(|it| it.key.local_name().into_inner() == name)?;
        attribute.normalized_value(XmlVersion::Explicit1_0).ok().map(Into::into)
    }

    /// What comes before the names of its namespace, such as `x:`. Mostly nothing does.
    pub(super) fn prefix(&self) -> String {
        self.tag.name().prefix().map(|prefix| format!("{}:", prefix.into_inner())).unwrap_or_default()
    }

    /// The element with other content, without some attributes and with others.
    pub(super) fn rewritten(&self, dropped: &[&str], added: &str, content: &str) -> String {
        let name = self.tag.name().into_inner();
        let mut attributes = String::new();
        for attribute in self.tag.attributes().flatten().filter(|it| !dropped.contains(&it.key.into_inner())) {
            attributes += &format!(" {}=\"{}\"", attribute.key.into_inner(), attribute.value.replace('"', "&quot;"));
        }
        format!("<{name}{attributes}{added}>{content}</{name}>")
    }
}

/// A text with some stretches replaced, which come in order.
pub(super) fn spliced(text: &str, replacements: impl IntoIterator<Item = (Range<usize>, String)>) -> String {
    let mut spliced = String::new();
    let mut kept_from = 0;
    for (span, replacement) in replacements {
        spliced += &text[kept_from..span.start];
        spliced += &replacement;
        kept_from = span.end;
    }
    spliced + &text[kept_from..]
}
