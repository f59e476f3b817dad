//! Map files.

use super::test_game::rules;
use crate::core::error::Error;
use crate::games::realm::engine::map::terrain_id;

const NO_CHANGES: &[&str] = &[];

#[test]
fn a_faulty_map_is_refused_with_its_line_and_column() {
    for (map, line, fault) in [
        ("# A map\nsurface = '''\n1...\n..é.\n...2\n'''", 4, "column 3: \"é\" is no tile"),
        ("surface = '''\n\n  1...\n\n  ..é.\n  ...2\n'''", 5, "column 5: \"é\" is no tile"),
        ("\nsurface = '1é2'", 2, "column 2: \"é\" is no tile"),
        ("surface = '''\n1...\n...\n...2\n'''", 3, "column 4: this row has 3 tiles"),
        ("surface = '''\n1...\n.....\n...2\n'''", 3, "column 5: this row has 5 tiles"),
        ("surface = '''\n1.~.\n..~.\n..~2\n'''", 4, "column 4: the castle at 3 2 cannot be reached"),
        ("surface = '''\n1...\n.>..\n...2\n'''", 3, "column 2: the gate at 1 1 needs another"),
        ("surface = '''\n1.2\n'''\nunderground = '''\n__>\n'''", 5, "column 3: the gate at 2 0 Below needs another"),
        ("surface = '''\n1.2\n..1\n'''", 3, "column 3: this is a second castle"),
        ("surface = '''\n1..\n'''", 1, "no castle for player 2"),
        ("surface = '''\n1~2\n...\n'''\nobjects = [{ kind = 'Sawmill', at = '1 0' }]", 5, "nobody can stand"),
    ] {
        for text in [map.to_owned(), map.replace('\n', "\r\n")] {
            let Err(Error::Faults(faults)) = rules(&text, NO_CHANGES) else { panic!("{map} is taken") };
            assert!(faults.len() == 1 && faults[0].message.contains(fault), "{map}\n{faults:?}");
            assert_eq!(faults[0].line, Some(line), "{map}");
        }
    }
}

#[test]
fn a_legend_adds_tiles_and_line_ends_do_not_matter() {
    let text = "surface = '''\n1;A.\n.W.2\n'''\n[[legend]]\nsymbol = 'A'\nkind = 'Gold Mine'\nguard = ['9 Wolf']\n";
    let [clean, windows] = [text.to_owned(), text.replace('\n', "\r\n")].map(|text| rules(&text, NO_CHANGES).unwrap());
    assert!(clean == windows);
    let map = clean.map_for(0);
    let rules = &clean.public;
    let mine = &map.objects[0];
    assert_eq!((rules.objects.name(mine.kind), mine.guard.texts(rules)), ("Gold Mine", vec!["9 Wolf".into()]));
    assert_eq!(terrain_id(map.terrain[mine.cell]), rules.terrains.find("Lava"));
}
