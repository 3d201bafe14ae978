//! The kinds of file, as each command tells them apart.

use std::path::PathBuf;

use shoal::session::TextCommand;
use shoal::session::document::{Document, load_document};
use shoal::session::lesson::Lesson;

use crate::support::{TestDirectory, parse_scenario};

const LESSON: &str = r#"title = "鲨鱼和沙丁鱼"
about = "Sharks eat sardines."
start = ["preset predation"]

[[steps]]
question = "What happens without sharks?"
choices = ["Sardines last", "Sardines vanish"]
answer = 1
button = "Remove the sharks"
commands = ["count shark 0"]
seconds = 10
chart = "populations"
outcome = "Nothing eats them."
checks = [{ measure = "count", of = "sardine", above = 0.9 }]
"#;
const HEIGHTMAP: &str = "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 100\n-1 -2\n-3 -4";

#[test]
fn lessons_are_recognised_in_every_toml_spelling() {
    let (header, step) = LESSON.split_once("[[steps]]\n").unwrap();
    let directory = TestDirectory::with_files(&[]);
    for text in [
        LESSON.to_owned(),
        format!("\u{feff}{}", LESSON.replace('\n', "\r\n")),
        LESSON.replace("[[steps]]", "[[ steps ]]"),
        LESSON.replace("[[steps]]", "[[\"steps\"]]"),
        format!("{header}steps = [{{ {} }}]", step.trim_end().replace('\n', ", ")),
    ] {
        directory.write("mine.toml", &text);
        let Ok(Document::Lesson { lesson, .. }) = load_document(&directory.path("mine.toml"))
        else {
            panic!("not loaded as a lesson: {text}");
        };
        assert_eq!((lesson.title.as_str(), lesson.steps.len()), ("鲨鱼和沙丁鱼", 1));
    }
}

#[test]
fn steps_header_inside_a_string_does_not_make_a_lesson() {
    let directory = TestDirectory::with_files(&[(
        "sea.toml",
        "about = '''\n[[steps]]\n'''\nspecies.cod.count = 3",
    )]);
    assert!(directory.run_for_stdout("check sea.toml").contains("animals: 3"));
}

#[test]
fn check_accepts_every_kind_of_document() {
    let directory = TestDirectory::with_files(&[("lesson.toml", LESSON), ("bay.asc", HEIGHTMAP)]);
    directory.run_for_stdout("run predation --total 20 --ticks 0 --save world.shoal");
    for (file, expected) in [
        ("lesson.toml", "lesson.toml is valid (a lesson; steps: 1)"),
        ("bay.asc", "bay.asc is valid (a heightmap)"),
        ("world.shoal", "animals: 20"),
    ] {
        let output = directory.run_for_stdout(&format!("check {file}"));
        assert!(output.contains(expected), "{output}");
    }
    for source in Lesson::built_in() {
        directory.write("lesson.toml", source.text);
        assert!(
            directory.run_for_stdout("check lesson.toml").contains("a lesson"),
            "{}",
            source.name
        );
    }
}

#[test]
fn check_locates_errors_in_a_lesson() {
    for (correct, incorrect, line, expected) in [
        ("[[steps]]", "[[step]]", 5, "did you mean `steps`?"),
        ("answer = 1", "answer = '1'", 8, "expected a whole number"),
        ("about = \"", "about = “", 2, "a curly quotation mark"),
        ("answer = 1", "answer = 3", 8, "number of a choice"),
        ("count shark 0", "count shrak 0", 10, "did you mean `shark`?"),
        ("of = \"sardine\"", "of = \"sardin\"", 14, "did you mean `sardine`?"),
        ("predation\"]", "predation\", \"spawn shrak 1\"]", 3, "did you mean `shark`?"),
    ] {
        let directory =
            TestDirectory::with_files(&[("mine.toml", &LESSON.replace(correct, incorrect))]);
        directory.assert_exits_with_error("check mine.toml", expected);
        directory.assert_exits_with_error("check mine.toml", &format!("mine.toml:{line}:"));
    }
}

#[test]
fn commands_name_the_kind_of_a_file_that_they_cannot_use() {
    let directory = TestDirectory::with_files(&[("lesson.toml", LESSON), ("bay.asc", HEIGHTMAP)]);
    for command in ["run", "sweep --out a.csv"] {
        directory
            .assert_exits_with_error(&format!("{command} lesson.toml"), "lesson.toml is a lesson");
        directory.assert_exits_with_error(&format!("{command} bay.asc"), "terrain.from=bay.asc");
        directory
            .assert_exits_with_error(&format!("{command} missing.asc"), "cannot read missing.asc");
    }
    directory
        .assert_exits_with_error("lesson.toml --seed 2", "is a lesson, which sets up its own sea");
}

#[test]
fn file_shadows_preset_but_directory_does_not() {
    let directory = TestDirectory::with_files(&[("reef", "species.cod.count = 3")]);
    assert!(
        directory.run_for_stdout("check reef").contains("species: 1, relationships: 0, animals: 3")
    );
    assert_eq!(directory.run_for_json("run reef --ticks 0")["species"]["cod"]["alive"], 3);
    directory.run_for_stdout("sweep reef --ticks 0 --out a.csv");
    assert!(directory.read("a.csv").starts_with("seed,cod.final,"));
    assert!(directory.run_for_stdout("presets reef").contains("[species.sardine]"));

    std::fs::create_dir(directory.path("predation")).unwrap();
    assert!(directory.run_for_json("run predation --ticks 0")["species"]["shark"].is_object());
}

#[test]
fn run_saves_a_scenario_to_a_toml_file() {
    let directory = TestDirectory::with_files(&[("sea.toml", "species.cod.count = 3")]);
    directory.run_for_stdout(
        "run sea.toml --ticks 5 --seed 9 --set species.cod.speed=2 --save mine.TOML",
    );
    let expected = parse_scenario("seed = 9\nspecies.cod = { count = 3, speed = 2 }");
    assert_eq!(parse_scenario(&directory.read("mine.TOML")), expected);
}

#[test]
fn a_world_named_toml_opens_and_is_not_replaced_by_its_scenario() {
    let directory = TestDirectory::with_files(&[("sea.toml", "species.cod.count = 3")]);
    directory.run_for_stdout("run sea.toml --ticks 5 --save world.shoal");
    std::fs::rename(directory.path("world.shoal"), directory.path("world.toml")).unwrap();
    directory.assert_exits_with_error("run world.toml --save world.toml", "would be overwritten");
    assert_eq!(directory.run_for_json("run world.toml --ticks 0")["ticks"], 5);
}

#[test]
fn typed_commands_keep_the_backslashes_of_windows_paths() {
    let mut cases = vec![
        (r"open C:\Users\me\new\3.toml", r"C:\Users\me\new\3.toml"),
        (r#"open "C:\My Seas\鲨鱼.toml""#, r"C:\My Seas\鲨鱼.toml"),
        (r"open '\\server\share\_a.toml'", r"\\server\share\_a.toml"),
        (r"open my\ sea\'s.toml", "my sea's.toml"),
        (r#"open "a\"b.toml""#, "a\"b.toml"),
    ];
    cases.push(if cfg!(windows) {
        (r"open \\server\share\..\_a.toml", r"\\server\share\..\_a.toml")
    } else {
        (r"open sea\(1\)\\.toml", r"sea(1)\.toml")
    });
    for (line, expected) in cases {
        assert_eq!(line.parse(), Ok(TextCommand::Open { file: PathBuf::from(expected) }), "{line}");
    }
    assert!("open 'a".parse::<TextCommand>().unwrap_err().to_string().contains("not closed"));
}
