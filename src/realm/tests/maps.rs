//! Map files and generated maps.

use super::trial::rules;
use crate::error::Error;
use crate::input::node::{Node, Place};
use crate::input::toml_out::to_toml;
use crate::realm::map::{Map, Spot, terrain_id};
use crate::realm::rules::Laws;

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
    let (map, laws) = (clean.map_for(0), &clean.laws);
    let mine = &map.objects[0];
    assert_eq!((laws.objects.name(mine.kind), mine.guard.texts(laws)), ("Gold Mine", vec!["9 Wolf".into()]));
    assert_eq!(terrain_id(map.terrain[mine.cell]), laws.terrains.find("Lava"));
}

fn assert_symmetric(map: &Map) {
    let grid = map.grid;
    let turned = |cell: usize| {
        let spot = grid.spot(cell);
        grid.cell_at(Spot { x: grid.width - 1 - spot.x, y: grid.height - 1 - spot.y, ..spot })
    };
    assert_eq!(turned(map.castles[0]), map.castles[1]);
    let mut cells = (0..grid.levels).flat_map(|level| grid.rows(level)).flatten();
    assert!(cells.all(|cell| map.terrain[cell] == map.terrain[turned(cell)]));
    for object in &map.objects {
        let twin = &map.objects[map.objects.binary_search_by_key(&turned(object.cell), |twin| twin.cell).unwrap()];
        assert_eq!((twin.kind, &twin.guard), (object.kind, &object.guard));
    }
}

fn assert_connected(map: &Map, laws: &Laws) {
    let (mut reached, mut open) = (vec![false; map.grid.size()], vec![map.castles[0]]);
    while let Some(cell) = open.pop() {
        let is_walked = terrain_id(map.terrain[cell]).is_some_and(|terrain| laws.terrains[terrain].cost.is_some());
        if is_walked && !std::mem::replace(&mut reached[cell], true) {
            let object = map.objects.binary_search_by_key(&cell, |object| object.cell);
            let is_gate = object.is_ok_and(|index| laws.objects[map.objects[index].kind].is_passage);
            open.extend(map.grid.around(cell).into_iter().chain(map.grid.opposite(cell).filter(|_| is_gate)));
        }
    }
    assert!(reached[map.castles[1]] && map.objects.iter().all(|object| reached[object.cell]));
}

#[test]
fn generated_maps_are_symmetric_connected_and_read_back() {
    let bare = ["Grass", "Dirt", "Lava", "Rough", "Snow", "Swamp"].map(|name| format!("terrains.{name}.weight=0"));
    let rough = ["generator.obstacle_percent=50", "generator.cave_percent=80", "generator.region=4"].map(String::from);
    let flat = ["generator.cave_percent=0", "generator.region=512"].map(String::from);
    let cases: [(u32, u32, &[String], u64); 7] = [
        (16, 16, &[], 25),
        (17, 23, &rough, 25),
        (16, 16, &bare, 5),
        (16, 90, &flat, 5),
        (61, 16, &rough, 10),
        (36, 36, &[], 10),
        (72, 72, &[], 3),
    ];
    for (width, height, more, seeds) in cases {
        let size = [format!("generator.width={width}"), format!("generator.height={height}")];
        let rules = rules("", &[&size[..], more].concat()).unwrap();
        assert!(rules.map_for(0) == rules.map_for(0) && rules.map_for(0) != rules.map_for(1));
        for map in (0..seeds).map(|seed| rules.map_for(seed)) {
            assert_symmetric(&map);
            assert_connected(&map, &rules.laws);
            let document = Node::parse(&to_toml(&map.document(&rules.laws)), &Place::start_of("map")).unwrap();
            assert!(Map::read(&document, &mut (*rules.laws).clone()).unwrap().0 == *map);
        }
    }
}
