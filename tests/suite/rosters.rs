//! A ruleset whose creatures are in a spreadsheet: reading one, writing one, and tuning one.

use std::fs;
use std::io::{Cursor, Write};

use calamine::{Data, Reader, Xlsx};
use muster::battle::Rules;
use rust_xlsxwriter::{Formula, Workbook};

use crate::support::mirror::KINDS;
use crate::support::{Sandbox, assert_holds};

const HEADING: &str = "name,race,price,health,attack,armor,range,stamina,abilities";
const WISP: &str = "Wisp,Grove,30,20,24,0,,5,flying";
const OAK: &str = "Old Oak,Grove,1200,900,300,9,2,1,splash(percent=25)";

fn plain_csv() -> String {
    format!("{HEADING}\n{WISP}\n{OAK}\n")
}

/// With `rules.toml`, whose `[roster]` names the file and goes on with `rest`.
fn with_roster(file: &str, content: impl AsRef<[u8]>, rest: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(file, content);
    sandbox.write("rules.toml", format!("extends = 'reference.toml'\n[roster]\nfile = '{file}'\n{rest}"));
    sandbox
}

#[track_caller]
fn shown(sandbox: &Sandbox) -> String {
    sandbox.run("rules show rules.toml --roster").ok().out
}

#[track_caller]
fn refused(file: &str, content: impl AsRef<[u8]>, rest: &str, parts: &[&str]) -> String {
    with_roster(file, content, rest).run("rules check rules.toml").fails(2, parts).err
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// Each sheet is a name and lines of cells between commas. `=FORMULA>RESULT` is a formula with its saved result.
fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let mut book = Workbook::new();
    for &(name, text) in sheets {
        let sheet = book.add_worksheet().set_name(name).unwrap();
        for (row, line) in (0..).zip(text.lines()) {
            for (column, cell) in (0..).zip(line.split(',')) {
                match (cell.parse::<f64>(), cell.split_once('>')) {
                    (Ok(number), _) => sheet.write(row, column, number),
                    (_, Some((formula, result))) => sheet.write(row, column, Formula::new(formula).set_result(result)),
                    _ => sheet.write(row, column, cell),
                }
                .unwrap();
            }
        }
    }
    book.save_to_buffer().unwrap()
}

#[test]
fn a_table_means_the_same_however_it_was_saved() {
    let plain = plain_csv();
    let wanted = plain.replace(",,", ",1,");
    let own_columns = "Tier,Creature,Town,Cost (gold),HP,Att,Armour,Range,Speed,Special,Notes\n\
                       1,Wisp,Grove,30,20,24,0,-,5,Flying,\"two\nlines\"\n\
                       7,Old Oak,Grove,\"1,200\",900.0,300,9,2,1,Splash (percent = 25%),\n";
    let dressed = format!("My game, v2\n\n{HEADING}\nThe Grove\n{WISP}\n,,,\n{HEADING}\n{OAK}\nTotal,,1230,920\n");
    for (file, content) in [
        ("plain.csv", plain.clone().into_bytes()),
        ("windows.csv", format!("\u{feff}{}", plain.replace('\n', "\r\n")).into()),
        ("mac.csv", plain.replace('\n', "\r").into()),
        ("semicolons.csv", format!("sep=;\n{}", plain.replace(',', ";").replace("1200", "1 200,00")).into()),
        ("tabs.txt", utf16(&plain.replace(',', "\t"))),
        ("own.csv", own_columns.into()),
        ("dressed.csv", dressed.clone().into()),
        ("dressed.xlsx", workbook(&[("Notes", "name,remark"), ("Units", &dressed.replace("1200", "=C5*40>1200"))])),
    ] {
        assert_eq!(shown(&with_roster(file, content, "")), wanted, "{file}");
    }
}

#[test]
fn the_rulesets_own_entries_and_overrides_come_on_top() {
    let sandbox = with_roster("units.csv", plain_csv(), "[[units]]\nname = 'wisps'\nprice = 35\n");
    sandbox.write("deep/child.toml", "extends = '../rules.toml'\n[[units]]\nname = 'Old Oak'\nremove = true\n");
    let shown = sandbox.run("rules show deep/child.toml --set units.Wisp.health=21 --roster").ok().out;
    assert_eq!(shown, format!("{HEADING}\nWisp,Grove,35,21,24,0,1,5,flying\n"));
}

#[test]
fn a_roster_that_adds_changes_only_what_its_cells_give() {
    let csv = "name,price,health,attack,armor,speed\nArcher,77\nWisp,30,20,24,0,5\n";
    let sandbox = with_roster("units.csv", csv, "adds = true");
    let before = sandbox.run("rules show reference.toml --set units.Archer.price=77 --roster").ok().out;
    let after = shown(&sandbox);
    assert!(after.strip_prefix(&before).unwrap().starts_with("Wisp,"), "{after}");
    assert_holds(after.lines().last().unwrap(), &["Neutral"]);
}

#[test]
fn a_log_needs_no_roster_even_one_without_races() {
    let sandbox = with_roster("units.csv", plain_csv().replace("race,", "").replace("Grove,", ""), "");
    sandbox.run("match greedy random --rules rules.toml --log game.log").ok();
    fs::remove_file(sandbox.path("units.csv")).unwrap();
    assert_holds(&sandbox.run("replay game.log --verify").ok().out, &["Verified"]);
    sandbox.run("rules check rules.toml").fails(2, &["rules.toml:2: cannot read units.csv"]);
}

#[test]
fn all_faults_come_at_once_with_their_rows_and_columns() {
    let csv = format!(
        "Title\n\n{HEADING}\nWisp,Grove,3.5,20,24,0,,5,flyng\nOak,Grove,0,,1,1,1,1,splash(25)\n,Grove,1,1,1,1,1,1,\n\
         Wisp,,1.200,1,1,1,1,1,swap,flying\n"
    );
    // An entry of the ruleset's own must not hide them.
    let own_entry = "[[units]]\nname = 'Oak'\nstock = 5";
    let faults = [
        "units.csv:4: row 4, column C (price): price of unit \"Wisp\": \"3.5\" is not a whole number",
        "row 4, column I (abilities): there is no ability \"flyng\"; did you mean flying?",
        "row 5, column C (price): price of unit \"Oak\" must be a whole number from 1",
        "row 5, column D (health): the cell is empty",
        "row 5, column I (abilities)",
        "row 6, column A (name): the cell is empty",
        "row 7, column A (name)",
        "row 7, column B (race): the cell is empty",
        "row 7, column C (price): price of unit \"Wisp\": \"1.200\" may be 1200 or",
        "row 7, column J: the row has more cells than the heading",
    ];
    assert_holds(&refused("units.csv", csv, own_entry, &faults), &["10 faults"]);
    let book = workbook(&[("Units", &plain_csv().replace("30", "=1/0>#DIV/0!").replace("900", "0.5"))]);
    refused("units.xlsx", book, "", &["units.xlsx[Units]:2: row 2, column C (price)", "#DIV/0!", "row 3, column D"]);
}

const BY_SKILL: &str = "name = 'skill'\nroster = 'units.csv'\n\
                        [battle]\nwidth = 15\nheight = 11\ngold = 2000\nmax_rounds = 100\nformula = 'skill'\n";
const SKILL_HEADING: &str = "Unit,Town,Gold,Attack,Defense,Damage,HP,Speed,Shots,Morale,Special";

#[test]
fn a_roster_gives_the_keys_of_the_optional_rules() {
    let sandbox = Sandbox::new();
    sandbox.write("rules.toml", BY_SKILL);
    let rows =
        "Lancer,Keep,60,4,5,1-3,10,4,0,1,Hatred(foe=Pale Lich)\nPale Lich,Crypt,550,13,10,11,30,6,12,,tag(undead)";
    sandbox.write("units.csv", format!("{SKILL_HEADING}\n{rows}"));
    let wanted = "name,race,price,health,attack,defence,min_damage,max_damage,range,stamina,shots,morale,tags,abilities\n\
                  Lancer,Keep,60,10,4,5,1,3,1,4,,1,,\"hatred(foe=Pale Lich, percent=50)\"\n\
                  Pale Lich,Crypt,550,30,13,10,11,11,99,6,12,,undead,\n";
    assert_eq!(shown(&sandbox), wanted);
    sandbox.run("match greedy random --rules rules.toml").ok();

    sandbox.write("units.csv", format!("{SKILL_HEADING}\nA,Keep,1,1,,3-Jan,1,1\nB,Keep,1,1,1,3-1,1,1,many"));
    let faults = [
        "row 2, column E (Defense): the cell is empty",
        "4 faults",
        "row 2, column F (Damage): damage of unit \"A\": \"3-Jan\" is no whole number or range",
        "row 3, column F (Damage): damage runs from 3 down to 1",
        "row 3, column I (Shots)",
    ];
    sandbox.run("rules check rules.toml").fails(2, &faults);
}

#[test]
fn a_row_with_another_separator_is_not_taken_for_a_caption() {
    refused("units.csv", format!("{}{}\n", plain_csv(), WISP.replace(',', ";")), "", &["row 4, column C (price)"]);
}

#[test]
fn a_column_that_is_missing_or_in_doubt_is_one_fault_and_can_be_chosen() {
    let wanted = shown(&with_roster("units.csv", plain_csv(), ""));
    let with_copy = |heading: &str| format!("{heading}\n{WISP},1\n{OAK},1\n");
    for (heading, fault, remedy) in [
        (HEADING.replace("armor", "Hide") + ",x", "there is no column for armor", "columns.armor = 'hide'"),
        (HEADING.replace("price", "Gold") + ",Cost", "C (Gold) and J (Cost) could both", "columns.price = 'Gold'"),
        (HEADING.replace("name", "Имя") + ",x", "there is no column for name", "columns.name = 'ИМЯ'"),
        (HEADING.replace("abilities", "abilites,x"), "meant to be abilities", "columns.abilities = 'abilites'"),
        (format!("{HEADING},upgrade_if"), "meant to be upgrade_of", "columns.upgrade_of = false"),
    ] {
        let message = refused("units.csv", with_copy(&heading), "", &["units.csv:1: row 1: ", fault]);
        assert_eq!(message.lines().count(), 1, "{message}");
        assert_eq!(shown(&with_roster("units.csv", with_copy(&heading), remedy)), wanted);
    }
}

#[test]
fn faults_in_the_settings_name_their_lines() {
    let settings = "shet = 'A'\ncolumns.pirce = 'Gold'\nabilities.big = 'splash(25'";
    refused("units.csv", plain_csv(), settings, &[":4: ", "mean sheet", ":5: ", "mean price", ":6: ", "brackets"]);
    refused("units.csv", plain_csv(), "columns.price = 'Gold'", &["no column is headed \"Gold\""]);
}

#[test]
fn of_several_sheets_with_creatures_one_must_be_named() {
    let book = workbook(&[("Old", &plain_csv()), ("New", &plain_csv().replace("1200", "1300"))]);
    refused("units.xlsx", &book, "", &["\"Old\" and \"New\"", "sheet = "]);
    refused("units.xlsx", &book, "sheet = 'Neww'", &["did you mean New?"]);
    assert_holds(&shown(&with_roster("units.xlsx", &book, "sheet = 'new'")), &["1300"]);
}

#[test]
fn what_is_no_roster_or_too_large_is_refused() {
    refused("units.csv", "", "", &["units.csv is empty"]);
    refused("units.csv", HEADING, "", &["no creature below"]);
    refused("units.csv", b"name\nGr\xf6\xdfe", "", &["save the file as UTF-8"]);
    refused("units.csv", format!("{HEADING}\n\"{WISP}\n{OAK}\n"), "", &["row 2: a quotation mark opens"]);
    refused("units.ods", "", "", &["save it as .xlsx or .csv"]);
    refused("units.xlsx", plain_csv(), "", &["no .xlsx workbook"]);
    refused("units.csv", vec![b'\n'; 5 << 20], "", &["limit of 4 MB"]);
    refused("units.csv", plain_csv() + &"a,b\n".repeat(5_000), "", &["limit of 4096 creatures"]);
    refused("units.csv", plain_csv() + &"a\n".repeat(10_000), "", &["limit of 10000 rows"]);
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("xl/workbook.xml", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(&vec![b' '; 33 << 20]).unwrap();
    refused("units.xlsx", archive.finish().unwrap().into_inner(), "", &["unpacked", "limit of 32 MB"]);
}

#[test]
fn a_shipped_rulesets_roster_reads_back_and_replaces_no_file_unasked() {
    let sandbox = Sandbox::new();
    for name in ["classic", "tactical"] {
        for file in [format!("{name}.csv"), format!("{name}.xlsx")] {
            sandbox.run(&format!("rules show {name} --roster {file}")).ok();
            sandbox.write("rules.toml", format!("name = '{name}'\nextends = '{name}'\nroster = '{file}'"));
            assert_eq!(sandbox.run("rules show rules.toml").ok().out, Rules::load(name).unwrap().to_toml());
        }
    }
    sandbox.run("rules show tactical --roster classic.csv").fails(2, &["--force"]);
    sandbox.run("rules show tactical --roster classic.csv --force").ok();
    assert_eq!(sandbox.read("classic.csv"), sandbox.read("tactical.csv"));
    sandbox.run("rules show --roster tactical").fails(2, &["a ruleset goes before it"]);
    sandbox.run("rules show realm --roster").fails(2, &["ruleset of the realm"]);
    sandbox.run("rules check --roster").fails(2, &["goes with show"]);
}

#[test]
fn a_name_is_never_written_as_a_formula() {
    let sandbox = with_roster("units.csv", plain_csv().replace("Wisp", "=1+1"), "");
    assert_holds(&shown(&sandbox), &["\n\"'=1+1\",Grove"]);
    sandbox.run("rules show rules.toml --roster out.xlsx").ok();
    let mut book: Xlsx<_> = calamine::open_workbook(sandbox.path("out.xlsx")).unwrap();
    assert_eq!(book.worksheet_range("creatures").unwrap()[(1, 0)], Data::String("=1+1".into()));
    assert!(book.worksheet_formula("creatures").unwrap().is_empty());
}

/// The creatures of the mirror ruleset, but that the Cat is twice as strong. So its fair price is 80.
fn mirror_table(cat_price: &str) -> String {
    let rows = KINDS.map(|(name, race)| match name {
        "Cat" => format!("mine,{name},{race},{cat_price},120,24,2,16,2,1000\n"),
        _ => format!(",{name},{race},40.0,60,12,1,16,2,1000\n"),
    });
    format!("My creatures\n\nNote,Unit,Town,Gold,HP,Attack,Armor,Range,Speed,Stock\n{}", rows.concat())
}

/// The output on one line, and the tuned rules, in which the Cat has its fair price.
fn tune(sandbox: &Sandbox, arguments: &str, out: &str) -> (String, Rules) {
    let output = sandbox.run(&format!("balance tune {arguments} --pilot greedy --games 30000 --out {out}")).ok();
    assert!(!output.err.contains("warning"), "{}", output.err);
    let rules = Rules::load(sandbox.path(out).join("tuned.toml").to_str().unwrap()).unwrap();
    assert_eq!(rules[rules.find_unit("Cat").unwrap()].price, 80);
    (output.out.replace('\n', " "), rules)
}

#[test]
fn a_tune_changes_only_the_figures_in_the_designers_csv_file() {
    let saved =
        |price| utf16(&mirror_table(price).replace(',', ";").replace("mine", "\"a;\nb\"").replace('\n', "\r\n"));
    let sandbox = Sandbox::with_mirror();
    sandbox.write("data/mine.csv", saved("\" 40\""));
    sandbox.write("rules.toml", "name = 'mine'\nextends = 'mirror.toml'\nroster = 'data/mine.csv' # here\n");
    let (output, _) = tune(&sandbox, "--rules rules.toml", "run");
    assert_holds(&output, &["Your roster, with 1 cell changed, is run"]);
    assert_eq!(sandbox.files("run")["mine.csv"], saved("\" 80\""));
    let tuned = sandbox.read("run/tuned.toml");
    assert_holds(&tuned, &["roster = \"mine.csv\" # here"]);
    assert!(!tuned.contains("units"), "{tuned}");
}

#[test]
fn a_tune_keeps_the_rest_of_a_workbook_and_never_replaces_it() {
    let sandbox = Sandbox::with_mirror();
    let saved = workbook(&[("Sums", "=1+1>2"), ("Units", &mirror_table("=D4>40"))]);
    sandbox.write("mine.xlsx", &saved);
    sandbox.write("rules.toml", "extends = 'mirror.toml'\n[Roster]\nFile = 'mine.xlsx'\n");
    let (output, _) = tune(&sandbox, "--rules rules.toml --force", ".");
    assert_holds(&output, &["1 formula replaced", "tuned-mine.xlsx"]);
    assert_eq!(sandbox.files(".")["mine.xlsx"], saved);
    let mut tuned: Xlsx<_> = calamine::open_workbook(sandbox.path("tuned-mine.xlsx")).unwrap();
    let mut wanted = Xlsx::new(Cursor::new(workbook(&[("Units", &mirror_table("80"))]))).unwrap();
    assert_eq!(tuned.worksheet_range("Units").unwrap(), wanted.worksheet_range("Units").unwrap());
    assert_eq!(tuned.worksheet_formula("Sums").unwrap()[(0, 0)], "1+1");
}

#[test]
fn a_tune_gives_back_an_inherited_roster_and_leaves_other_figures_where_they_are_written() {
    let sandbox = Sandbox::with_mirror();
    sandbox.write("changes.csv", mirror_table("40"));
    sandbox.write("base.toml", "extends = 'mirror.toml'\nroster = 'changes.csv'\n");
    sandbox.write("rules.toml", "extends = 'base.toml'\n[[units]]\nname = 'Dog'\nprice = 25\n");
    let (_, rules) = tune(&sandbox, "--rules rules.toml --free-tiers", "run");
    assert_eq!(rules[rules.find_unit("Dog").unwrap()].price, 40);
    assert_eq!(sandbox.read("run/tuned-changes.csv"), mirror_table("80"));
}
