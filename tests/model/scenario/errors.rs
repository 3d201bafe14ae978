//! Reading a scenario file: its defaults, its limits, and its error messages.

use std::path::Path;
use std::sync::Arc;

use shoal::scenario::{Boundary, Import, ScenarioError, Source, Terrain};
use shoal::terrain::Heightmap;

use crate::support::{
    assert_scenario_error, parse_scenario, relationship_toml, stationary_animal_toml,
    try_parse_scenario,
};

#[test]
fn omitted_keys_have_defaults() {
    let scenario = parse_scenario("[species.fish]\n[species.mole]\nsight = 0.5");
    assert_eq!((scenario.seed, scenario.terrain), (1, None));
    assert_eq!(
        (scenario.world.size, scenario.world.boundary),
        ([120.0, 40.0, 120.0], Boundary::Turn)
    );
    let fish = &scenario.species["fish"];
    assert_eq!((fish.count, fish.flocks, fish.mate_time), (0, false, None));
    assert_eq!([fish.speed, fish.sight, fish.space(), fish.mate_range()], [1.5, 3.0, 1.0, 3.0]);
    assert_eq!([fish.cohesion, fish.alignment, fish.separation, fish.flee], [0.5, 1.5, 8.0, 6.0]);
    assert_eq!(scenario.species["mole"].space(), 0.5);
    let terrain = Terrain {
        levels: 8,
        roughness: 0.5,
        amplitude: 0.3,
        corners: [0.5; 4],
        relief: 18.0,
        from: None,
        detail: 0,
        positive: None,
        missing: None,
        sea_level: 0.0,
    };
    assert_eq!(parse_scenario("[terrain]").terrain, Some(terrain));
}

#[test]
fn byte_order_mark_and_crlf_are_ignored() {
    let text = "seed = 4 # é\n[species.\"Bläckfisk, stor\"]\ncount = 3\n";
    assert_eq!(
        parse_scenario(&format!("\u{feff}{}", text.replace('\n', "\r\n"))),
        parse_scenario(text)
    );
}

#[test]
fn scenario_with_heightmap_parses_from_bytes() {
    let bytes = b"terrain = { from = 'bay.asc', positive = 'down' }".to_vec();
    let source = Source::from_bytes("maps/sea.toml".to_owned(), bytes).unwrap();
    let scenario = source.parse_with_loader(|path, options| {
        assert_eq!(path, Path::new("maps/bay.asc"));
        let map = Heightmap::from_bytes(b"ncols 2 nrows 2 10 20 30 40", path, options)?;
        Ok(Import { path: "bay.asc".to_owned(), map: Some(Arc::new(map)) })
    });
    let terrain = scenario.unwrap().terrain.unwrap();
    assert_eq!(terrain.imported_heightmap().unwrap().vertical_scale.unwrap().base, -40.0);
}

#[test]
fn errors_carry_their_values() {
    let get_error = |bytes: &[u8]| {
        let source = Source::from_bytes("sea.toml".to_owned(), bytes.to_vec());
        source.and_then(|source| source.parse()).unwrap_err()
    };
    std::assert_matches!(get_error(b""), ScenarioError::Empty { .. });
    std::assert_matches!(get_error(b"\n\xff"), ScenarioError::NotUtf8 { line: 2, .. });
    std::assert_matches!(get_error(b"seed ="), ScenarioError::Syntax { .. });
    std::assert_matches!(
        get_error(b"world.light = 0"),
        ScenarioError::InvalidFile { error, .. } if error.path == ["world", "light"]
    );
}

#[test]
fn misspelling_gets_suggestion() {
    let fish = "# ä\n[species.sardine]\n";
    for (text, expected) in [
        ("sead = 1 #!", "seed"),
        ("[wrold] #!", "world"),
        ("[world]\nboundry = 'wrap' #!", "boundary"),
        ("[world]\nboundary = 'Bounce' #!", "bounce"),
        ("[terrain]\nlevel = 3 #!", "levels"),
        ("count = 1\ncohesoin = 1 #!", "cohesion"),
        ("mate-time = 1 #!", "mate_time"),
        ("start_near = 'sardines' #!", "sardine"),
        ("[[relationship]] #!", "relationships"),
        ("[[relationships]]\nkind = 'predator' #!", "predation"),
        (
            "[[relationships]]\nkind = 'predation'\nactor = 'sardine'\ntarget = 'sardin' #!",
            "sardine",
        ),
        ("[[animals]]\nposition = [1, 1, 1]\nspecies = 'Sardine' #!", "sardine"),
        ("[[animals]]\nspecies = 'sardine'\npositon = [1, 1, 1] #!", "position"),
    ] {
        let before = if expected == "seed" { "" } else { fish };
        assert_scenario_error(&format!("{before}{text}"), &format!("did you mean `{expected}`?"));
    }
    assert_scenario_error("[world]\nxyz = 1 #!", "expected one of `size`, `boundary`");
}

#[test]
fn syntax_and_type_errors_are_located() {
    for (text, cause) in [
        ("[species.fish]\nspeed = 1,5 #!", "decimals take a point"),
        ("[species.fish]\nspeed = 'fast' #!", "expected a number"),
        ("[species.fish]\nflocks = 1 #!", "expected true or false"),
        ("[species.fish]\ncount = -3 #!", "whole number"),
        ("[species.fish]\ncount = 2.5 #!", "whole number"),
        ("[species.fish]\ncount = 1\ncount = 2 #!", "duplicate key"),
        ("\n[species.fish #!", "expected `]`"),
        ("[world]\nsize = [1, 2] #!", "expected 3 numbers, found 2"),
        ("[world]\nsize = [1,5, 2, 3] #!", "expected 3 numbers, found 4"),
        ("\n[relationships] #!", "double brackets"),
        ("[species.fish]\n[[animals]] #!\nspecies = 'fish'", "missing key `position`"),
    ] {
        assert_scenario_error(text, cause);
    }
}

#[test]
fn out_of_range_error_gives_the_range() {
    for (table, key, invalid_values) in [
        ("world", "size", &["[0, 9, 9]", "[9, -1, 9]", "[9, 9, 4097]", "[nan, 9, 9]"][..]),
        ("terrain", "levels", &["0", "14", "4294967297"]),
        ("terrain", "roughness", &["-0.1", "1.1", "nan"]),
        ("terrain", "amplitude", &["-0.1", "1.1", "nan"]),
        ("terrain", "corners", &["[0, 0, 0, 1.1]"]),
        ("terrain", "relief", &["-1", "inf"]),
        ("species.fish", "speed", &["-1", "nan", "inf", "1e300"]),
        ("species.fish", "sight", &["-1", "nan", "inf"]),
        ("species.fish", "space", &["-1", "3.1", "nan"]),
        ("species.fish", "cohesion", &["-1", "nan"]),
        ("species.fish", "alignment", &["-1", "nan"]),
        ("species.fish", "separation", &["-1", "inf"]),
        ("species.fish", "flee", &["-1", "inf"]),
        ("species.fish", "mate_time", &["0", "-1", "nan", "inf"]),
        ("species.fish", "mate_range", &["-1", "3.1"]),
    ] {
        for value in invalid_values {
            let text = format!("seed = 2\n[{table}]\n{key} = {value} #!");
            assert_scenario_error(&text, &format!("{table}.{key} must be from"));
        }
    }
}

#[test]
fn underflowing_speed_is_rejected() {
    assert_scenario_error("[species.fish]\nspeed = 1e-20 #!", "must be 0 or at least 0.000001");
}

#[test]
fn inapplicable_key_is_rejected() {
    let second = |kind, keys| {
        let first = relationship_toml("predation", "shark", "fish", "time = 1");
        format!(
            "species = {{ fish = {{}}, shark.sight = 12 }}{first}{}",
            relationship_toml(kind, "shark", "fish", keys)
        )
    };
    for kind in ["mutualism", "commensalism"] {
        assert_scenario_error(&second(kind, "time = 1 #!"), "relationships.1.time applies only to");
        assert_scenario_error(
            &second(kind, "range = 1 #!"),
            "relationships.1.range applies only to",
        );
    }
    assert_scenario_error(&second("predation", "range = 4 #!"), "the sight of fish (3), not 4");
    assert_scenario_error(
        &second("parasitism", "time = 0 #!"),
        "relationships.1.time must be from",
    );
    assert_scenario_error("world.size = [9, 0.05, 9]\n[terrain] #!", "flat world");
    assert_scenario_error("[species.weed]\nhabitat = 'rooted' #!", "`speed` must be 0");
}

#[test]
fn animal_outside_the_world_is_rejected() {
    let first = stationary_animal_toml("fish", 5.0);
    let text =
        format!("[species.fish]{first}[[animals]]\nspecies = 'fish'\nposition = [5, 41, 5] #!");
    assert_scenario_error(&text, "animals.1.position is outside the world");
}

#[test]
fn limits_are_inclusive() {
    let largest = "world.size = [4096, 4096, 4096]\nterrain.levels = 13\nspecies.a.count = 5e6";
    assert_eq!(parse_scenario(largest).total(), 5_000_000);
    assert_scenario_error(&format!("{largest}\nspecies.b.count = 1 #!"), "the limit is 5000000");
    assert_scenario_error("species.a.count = 9223372036854775807 #!", "the limit is 5000000");
    let species =
        |count| (0..count).map(|index| format!("[species.s{index}]\n")).collect::<String>();
    assert!(try_parse_scenario(&species(256)).is_ok());
    assert!(try_parse_scenario(&species(257)).unwrap_err().contains("the limit is 256"));
}

#[test]
fn species_name_that_needs_escaping_is_rejected() {
    for name in ["", "a.b", "=1+1", "-x", "a\\nb"] {
        assert_scenario_error(&format!("\n[species.\"{name}\"] #!"), "must be a name");
    }
}

#[test]
fn truncation_and_deletion_never_panic() {
    let text = format!(
        "\u{feff}seed = 3 # 🐟\r\n[world]\nsize = [120, 40.5, 120]\n[species.\"é\"]\nspeed = 1.5{}{}",
        relationship_toml("predation", "é", "é", "time = 0.5"),
        stationary_animal_toml("é", 4.0)
    );
    parse_scenario(&text);
    for (offset, character) in text.char_indices() {
        for rest in ["", &text[offset + character.len_utf8()..]] {
            if let Err(message) = try_parse_scenario(&format!("{}{rest}", &text[..offset])) {
                assert!(message.contains("sea.toml:"), "{message}");
            }
        }
    }
}

#[test]
fn errors_name_the_misplaced_character() {
    for (line, cause) in [
        ("count =\u{a0}5", "a no-break space (U+00A0); replace it with an ordinary space"),
        ("count = 1\u{202f}000", "a no-break space (U+202F)"),
        ("\u{3000}count = 5", "a full-width space (U+3000)"),
        ("co\u{200b}unt = 5", "an invisible character (U+200B); delete it"),
        ("\u{feff}count = 5", "a byte order mark (U+FEFF)"),
        ("habitat = “rooted”", "a curly quotation mark `“` (U+201C); replace it with `\"`"),
        ("habitat = ‘rooted’", "a curly quotation mark `‘` (U+2018); replace it with `'`"),
        ("habitat = \"rooted”", "(U+201D)"),
        ("habitat = «rooted»", "(U+00AB)"),
        ("speed = \u{2212}1", "a minus sign `\u{2212}` (U+2212); replace it with `-`"),
        ("count ＝ 5", "(U+FF1D); replace it with `=`"),
        ("depth = [1，2]", "(U+FF0C); replace it with `,`"),
        ("habitat = 'ｒooted'", "it contains a full-width character `ｒ` (U+FF52)"),
        ("```toml", "a Markdown code fence"),
        ("count = ５", "(U+FF15); replace it with `5`"),
        ("[species.鲨鱼]", "`鲨` (U+9CA8), which is allowed only inside quotation marks"),
        (
            "start_near = 'fish\u{a0}'",
            "it contains a no-break space (U+00A0); did you mean `fish`?",
        ),
    ] {
        assert_scenario_error(&format!("[species.fish]\n{line} #!"), cause);
    }
}

#[test]
fn every_space_replaced_by_a_no_break_space_is_located() {
    let text = "seed = 7\n \n[ world ] \nsize = [ 9, 9,\n  9 ] \nboundary = 'wrap' \n[species]\nfish = { count = 5 } ";
    parse_scenario(text);
    for (offset, _) in text.match_indices(' ') {
        let message =
            try_parse_scenario(&format!("{}\u{a0}{}", &text[..offset], &text[offset + 1..]))
                .unwrap_err();
        let line = 1 + text[..offset].matches('\n').count();
        let column = offset - text[..offset].rfind('\n').map_or(0, |index| index + 1) + 1;
        assert!(
            message.contains("U+00A0") && message.contains(&format!("sea.toml:{line}:{column}")),
            "{message}"
        );
    }
}

#[test]
fn characters_in_strings_and_comments_are_not_reported() {
    for text in [
        "about = \"“a\\\"\u{a0}b”\" x",
        "seed = x # “a”",
        "\u{feff}seed = x",
        "about = \"\"\"\n“a” \\q\"\"\"",
    ] {
        let message = try_parse_scenario(text).unwrap_err();
        assert!(!message.contains("U+"), "{message}");
    }
}
