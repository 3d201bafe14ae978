//! Characters that word processors, web pages and input methods put in place of ASCII ones.

/// Explains the first character of `line` that TOML allows only inside a string or a comment.
/// Returns its byte offset and a message.
pub fn find_misplaced_character(line: &str) -> Option<(usize, String)> {
    // The string that is open: its quotation mark, and the first curly mark inside it.
    let mut open_string: Option<(char, Option<(usize, char)>)> = None;
    let mut characters = line.char_indices();
    while let Some((offset, character)) = characters.next() {
        match (&mut open_string, character) {
            (None, '#') => return None,
            (None, '`') if line.starts_with("```") => {
                return Some((offset, "found a Markdown code fence; delete the line".to_owned()));
            }
            (None, '"' | '\'') => open_string = Some((character, None)),
            (None, _) if !character.is_ascii() => {
                return Some((offset, explain_character(character)));
            }
            (Some(('"', _)), '\\') => drop(characters.next()),
            (Some((quote, _)), _) if character == *quote => open_string = None,
            (Some((_, curly_quote @ None)), _) if is_typographic_quote(character) => {
                *curly_quote = Some((offset, character));
            }
            _ => {}
        }
    }
    let (offset, character) = open_string?.1?;
    Some((offset, explain_character(character)))
}

/// Names the first character of `text` that is invisible, or that looks like an ASCII one.
pub fn describe_confusable_character(text: &str) -> Option<String> {
    let is_confusable =
        |&character: &char| !character.is_ascii() && look_up_character(character).is_some();
    text.chars().find(is_confusable).map(describe_character)
}

fn explain_character(character: char) -> String {
    let description = describe_character(character);
    match look_up_character(character) {
        Some((_, Some(' '))) => format!("found {description}; replace it with an ordinary space"),
        Some((_, Some(ascii))) => format!("found {description}; replace it with `{ascii}`"),
        Some((_, None)) => format!("found {description}; delete it"),
        None => format!("found {description}, which is allowed only inside quotation marks"),
    }
}

fn describe_character(character: char) -> String {
    let code_point = format!("U+{:04X}", u32::from(character));
    match look_up_character(character) {
        Some((name, None | Some(' '))) => format!("{name} ({code_point})"),
        Some((name, _)) => format!("{name} `{character}` ({code_point})"),
        None => format!("`{}` ({code_point})", character.escape_debug()),
    }
}

/// The character's name, and the ASCII character that it stands for, if any.
fn look_up_character(character: char) -> Option<(&'static str, Option<char>)> {
    Some(match character {
        '\u{a0}' | '\u{2007}' | '\u{202f}' => ("a no-break space", Some(' ')),
        '\u{3000}' => ("a full-width space", Some(' ')),
        '\u{85}' | '\u{2028}' | '\u{2029}' => ("a Unicode line separator", None),
        _ if character.is_whitespace() => ("a typographic space", Some(' ')),
        '\u{feff}' => ("a byte order mark", None),
        _ if is_zero_width(character) => ("an invisible character", None),
        '‘'..='‛' => ("a curly quotation mark", Some('\'')),
        '“'..='‟' => ("a curly quotation mark", Some('"')),
        '«' | '»' | '‹' | '›' | '「' | '」' | '″' | '′' | '´' => {
            ("a typographic quotation mark", Some('"'))
        }
        '\u{2212}' => ("a minus sign", Some('-')),
        '\u{2010}'..='\u{2015}' => ("a dash", Some('-')),
        '。' => ("a full-width full stop", Some('.')),
        '\u{ff01}'..='\u{ff5e}' => {
            ("a full-width character", char::from_u32(u32::from(character) - 0xfee0))
        }
        _ => return None,
    })
}

fn is_typographic_quote(character: char) -> bool {
    matches!(look_up_character(character), Some((_, Some('"' | '\''))))
}

fn is_zero_width(character: char) -> bool {
    matches!(
        character,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
    )
}
