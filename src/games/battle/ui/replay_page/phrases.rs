//! Sentences as numbers. A long game says the same few things, with different figures.

use serde::Serialize;

use super::numbering::Numbering;

/// JavaScript holds any number of this many digits exactly.
const MOST_DIGITS: usize = 15;

/// Numbers the phrases of a game. A phrase is a sentence without its figures: the pieces of text around them.
#[derive(Default, Serialize)]
pub(super) struct Phrasebook(Numbering<Vec<String>>);

impl Phrasebook {
    /// For each sentence, its phrase's number and then the figures that go in the gaps.
    pub(super) fn encode(&mut self, sentences: &[String]) -> Vec<i64> {
        let mut code = Vec::new();
        for sentence in sentences {
            let (phrase, figures) = split(sentence);
            code.push(self.0.number_of(phrase) as i64);
            code.extend(figures);
        }
        code
    }
}

/// A sentence's phrase, and the figures that go between its pieces.
fn split(sentence: &str) -> (Vec<String>, Vec<i64>) {
    let mut phrase = Vec::new();
    let mut figures = Vec::new();
    // The text since the last figure.
    let mut start = 0;
    let mut end = 0;
    for run in sentence.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        // Digits in a name, such as 007, may not survive as a number.
        if matches!(run, [b'0'] | [b'1'..=b'9', ..]) && run.len() <= MOST_DIGITS {
            phrase.push(sentence[start..end].to_owned());
            figures.push(run.iter().fold(0, |figure, digit| 10 * figure + i64::from(digit - b'0')));
            start = end + run.len();
        }
        end += run.len();
    }
    phrase.push(sentence[start..].to_owned());
    (phrase, figures)
}
