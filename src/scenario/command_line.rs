//! Parses a typed command into one of a set of subcommands.

use clap::{Parser, Subcommand};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextCommandError {
    #[error("the line contains a NUL character; commands must be UTF-8 text")]
    ContainsNul,
    #[error("a quotation mark is not closed")]
    UnclosedQuote,
    /// Holds clap's message.
    #[error("{0}")]
    InvalidArguments(String),
}

pub fn parse_command_line<C: Subcommand>(line: &str) -> Result<C, TextCommandError> {
    #[derive(Parser)]
    #[command(name = "", no_binary_name = true, disable_help_subcommand = true)]
    struct Line<C: Subcommand> {
        #[command(subcommand)]
        command: C,
    }
    let format_clap_error = |error: clap::Error| {
        let text = error.to_string();
        let cause =
            text.split("\n\nUsage").next().and_then(|text| text.split("\n\nFor more").next());
        cause.unwrap_or_default().trim_start_matches("error: ").replace("\n\n", "\n")
    };
    Line::try_parse_from(split_words(line)?)
        .map(|line| line.command)
        .map_err(format_clap_error)
        .map_err(TextCommandError::InvalidArguments)
}

/// Splits `line` as a POSIX shell does, but keeps the backslashes of a Windows path. A backslash
/// escapes only a space, a quotation mark and, except on Windows, other punctuation.
fn split_words(line: &str) -> Result<Vec<String>, TextCommandError> {
    // Stands for a literal backslash while `shlex` runs.
    const PLACEHOLDER: char = '\0';
    if line.contains(PLACEHOLDER) {
        return Err(TextCommandError::ContainsNul);
    }
    let is_escapable = |character: &char| {
        matches!(character, ' ' | '"' | '\'') || !cfg!(windows) && character.is_ascii_punctuation()
    };
    let (mut masked_line, mut characters) = (String::new(), line.chars().peekable());
    while let Some(character) = characters.next() {
        match character {
            '\\' if let Some(escaped) = characters.next_if(is_escapable) => {
                masked_line.extend([character, escaped]);
            }
            '\\' => masked_line.push(PLACEHOLDER),
            _ => masked_line.push(character),
        }
    }
    let words = shlex::split(&masked_line).ok_or(TextCommandError::UnclosedQuote)?;
    Ok(words.iter().map(|word| word.replace(PLACEHOLDER, "\\")).collect())
}
