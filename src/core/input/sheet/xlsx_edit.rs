//! Changing cells of an Excel workbook within its XML, which keeps its other sheets, its formats and its formulas.

use std::collections::BTreeMap;

use calamine::expand_shared_formula;
use quick_xml::escape::{escape, unescape};

use super::CellEdits;
use super::xlsx_package::{Element, Package, damaged, elements, spliced};

const CONTENT_TYPES: &str = "[Content_Types].xml";
/// The list of all cells with formulas. Excel calls a workbook damaged if that is wrong, and makes it anew if it is gone.
const FORMULA_LIST: &str = "calcChain.xml";
/// The attributes of a cell that describe its old content.
const CONTENT_ATTRIBUTES: [&str; 3] = ["t", "cm", "vm"];

/// A row from 1 and a column from 0.
type CellAddress = (usize, usize);

pub(super) fn edited(bytes: &[u8], sheet_name: &str, edits: &CellEdits) -> Result<Vec<u8>, String> {
    let mut package = Package::open(bytes)?;
    let is_main = |link: &Element<'_>| link.attribute("Type").is_some_and(|kind| kind.ends_with("/officeDocument"));
    let book_path = link_target(&package.part("_rels/.rels")?, "", is_main)?;
    let (folder, book_name) = book_path.split_at(book_path.rfind('/').map_or(0, |slash| slash + 1));
    let links_path = format!("{folder}_rels/{book_name}.rels");
    let book = package.part(&book_path)?;
    let links = package.part(&links_path)?;
    let sheets = elements(&book, "sheet")?;
    let sheet = sheets.iter().find(|sheet| sheet.attribute("name").as_deref() == Some(sheet_name));
    let link_id = sheet.and_then(|sheet| sheet.attribute("id"));
    let sheet_path = link_target(&links, folder, |link| link.attribute("Id") == link_id)?;

    let sheet = with_cells_changed(&package.part(&sheet_path)?, edits)?;
    let content_types = without_formula_list(&package.part(CONTENT_TYPES)?, "Override", "PartName")?;
    let changed = BTreeMap::from([
        (sheet_path, Some(sheet)),
        (format!("{folder}{FORMULA_LIST}"), None),
        (CONTENT_TYPES.into(), Some(content_types)),
        (links_path, Some(without_formula_list(&links, "Relationship", "Target")?)),
        (book_path, Some(recalculated_on_opening(&book)?)),
    ]);
    package.with_parts(&changed).map_err(damaged)
}

/// The path within the archive that the wanted link leads to.
fn link_target(links: &str, folder: &str, is_wanted: impl Fn(&Element<'_>) -> bool) -> Result<String, String> {
    let target = elements(links, "Relationship")?.into_iter().find(is_wanted).and_then(|link| link.attribute("Target"));
    let target = target.ok_or_else(|| damaged("a link is missing"))?;
    Ok(target.strip_prefix('/').map_or_else(|| format!("{folder}{target}"), Into::into))
}

fn without_formula_list(xml: &str, element: &str, path_attribute: &str) -> Result<String, String> {
    let mut mentions = elements(xml, element)?;
    mentions.retain(|it| it.attribute(path_attribute).is_some_and(|path| path.ends_with(FORMULA_LIST)));
    Ok(spliced(xml, mentions.into_iter().map(|mention| (mention.span, String::new()))))
}

/// The saved results of formulas that use a changed cell are out of date.
fn recalculated_on_opening(book: &str) -> Result<String, String> {
    let rewritten = |it: &Element<'_>| it.rewritten(&["fullCalcOnLoad"], " fullCalcOnLoad=\"1\"", it.content);
    Ok(spliced(book, elements(book, "calcPr")?.iter().map(|settings| (settings.span.clone(), rewritten(settings)))))
}

fn with_cells_changed(sheet: &str, edits: &CellEdits) -> Result<String, String> {
    let mut replacements = Vec::new();
    let mut edits_made = 0;
    // A formula that was filled down is written only in its first cell. These have lost that cell, by their numbers.
    let mut orphaned: BTreeMap<String, (CellAddress, String)> = BTreeMap::new();
    for cell in elements(sheet, "c")? {
        let Some(position) = cell.attribute("r").as_deref().and_then(position_of) else { continue };
        let formula = elements(cell.content, "f")?.into_iter().next();
        let shared_number = formula.as_ref().and_then(|formula| formula.attribute("si"));
        if let Some(new) = edits.get(&position) {
            if let Some((number, formula)) = shared_number.zip(formula).filter(|(_, it)| !it.content.is_empty()) {
                orphaned.insert(number, (position, unescape(formula.content).map_err(damaged)?.into()));
            }
            replacements.push((cell.span.clone(), with_value(&cell, new)));
            edits_made += 1;
        } else if let Some(formula) = formula {
            let new_formula = match shared_number.and_then(|number| orphaned.get(&number)) {
                Some((first, text)) => {
                    let own = expand_shared_formula(text, from_zero(*first), from_zero(position)).map_err(damaged)?;
                    formula.rewritten(&["t", "si"], "", &escape(&own))
                }
                // It would overwrite the changed cell.
                None if fills_edited_cell(&formula, edits) => String::new(),
                None => continue,
            };
            let content = spliced(cell.content, [(formula.span, new_formula)]);
            replacements.push((cell.span.clone(), cell.rewritten(&["cm"], "", &content)));
        }
    }
    if edits_made != edits.len() {
        return Err("the sheet does not say where its cells are".into());
    }
    Ok(spliced(sheet, replacements))
}

fn with_value(cell: &Element<'_>, new: &str) -> String {
    let x = cell.prefix();
    if new.parse::<i64>().is_ok() {
        cell.rewritten(&CONTENT_ATTRIBUTES, "", &format!("<{x}v>{new}</{x}v>"))
    } else {
        let content = format!("<{x}is><{x}t>{}</{x}t></{x}is>", escape(new));
        cell.rewritten(&CONTENT_ATTRIBUTES, " t=\"inlineStr\"", &content)
    }
}

/// Whether it is an array formula, which fills several cells, and one of those is changed.
fn fills_edited_cell(formula: &Element<'_>, edits: &CellEdits) -> bool {
    let range = formula.attribute("ref").filter(|_| formula.attribute("t").as_deref() == Some("array"));
    let corners = range.as_ref().and_then(|range| range.split_once(':'));
    let corners = corners.and_then(|(first, last)| position_of(first).zip(position_of(last)));
    let Some(((top, left), (bottom, right))) = corners else { return false };
    edits.keys().any(|(row, column)| (top..=bottom).contains(row) && (left..=right).contains(column))
}

/// Of a reference such as `E7`.
fn position_of(reference: &str) -> Option<CellAddress> {
    const MOST_LETTERS: usize = 3;
    let (letters, digits) = reference.split_at(reference.find(|c: char| !c.is_ascii_uppercase())?);
    let row: u32 = digits.parse().ok().filter(|&row| row > 0 && letters.len() <= MOST_LETTERS)?;
    let columns = letters.bytes().fold(0, |columns, letter| columns * 26 + usize::from(letter - b'A') + 1);
    Some((row as usize, columns.checked_sub(1)?))
}

fn from_zero((row, column): CellAddress) -> (u32, u32) {
    (row as u32 - 1, column as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changed(sheet: &str, position: CellAddress, new: &str) -> Result<String, String> {
        with_cells_changed(sheet, &CellEdits::from([(position, new.into())]))
    }

    #[test]
    fn a_formula_that_was_filled_down_outlives_its_first_cell() {
        let sheet = r#"<c r="B2" s="3"><f t="shared" ref="B2:B3" si="0">IF(A2&lt;$A$1,1,2)</f><v>1</v></c><c r="B3"><f t="shared" si="0"/><v>2</v></c>"#;
        let wanted = r#"<c r="B2" s="3"><v>7</v></c><c r="B3"><f>IF(A3&lt;$A$1,1,2)</f><v>2</v></c>"#;
        assert_eq!(changed(sheet, (2, 1), "7").unwrap(), wanted);
    }

    #[test]
    fn an_array_formula_over_a_changed_cell_leaves_its_values() {
        let sheet = r#"<c r="B2" cm="1"><f t="array" ref="B2:B3">A2:A3*2</f><v>2</v></c><c r="B3"><v>4</v></c>"#;
        assert_eq!(changed(sheet, (3, 1), "7").unwrap(), r#"<c r="B2"><v>2</v></c><c r="B3"><v>7</v></c>"#);
    }

    #[test]
    fn text_stays_text_in_any_namespace() {
        let sheet = r#"<x:c r="AA1" t="s"><x:v>0</x:v></x:c>"#;
        let wanted = r#"<x:c r="AA1" t="inlineStr"><x:is><x:t>1-3</x:t></x:is></x:c>"#;
        assert_eq!(changed(sheet, (1, 26), "1-3").unwrap(), wanted);
        assert!(changed(sheet, (2, 26), "1").is_err());
    }
}
