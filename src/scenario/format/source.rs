//! A scenario's text: parsing it, and locating errors in it.

use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::scenario::characters::find_misplaced_character;
use crate::scenario::config::{Import, Scenario};
use crate::scenario::error::{ScenarioError, ValidationError};
use crate::scenario::suggestion::rewrite_serde_message;
use crate::terrain::{ImportError, ImportOptions};

/// The text of a scenario, and its name in error messages.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    /// The size limit of a file, which allows about 200,000 `[[animals]]` tables.
    pub const MAX_BYTES: u64 = 32 << 20;

    /// Checks the size and the encoding of a file's contents.
    pub fn from_bytes(name: String, bytes: Vec<u8>) -> Result<Self, ScenarioError> {
        if bytes.is_empty() {
            return Err(ScenarioError::Empty { name });
        } else if bytes.len() as u64 > Self::MAX_BYTES {
            return Err(ScenarioError::TooLarge { name, max_bytes: Self::MAX_BYTES });
        }
        match String::from_utf8(bytes) {
            Ok(text) => Ok(Self { name, text }),
            Err(error) => {
                let valid_prefix = &error.as_bytes()[..error.utf8_error().valid_up_to()];
                let line = valid_prefix.split(|&byte| byte == b'\n').count();
                Err(ScenarioError::NotUtf8 { name, line })
            }
        }
    }

    /// Parses and validates the text. An error gives the file, the line and the cause. The only
    /// file that it reads is the one that `terrain.from` names.
    pub fn parse(&self) -> Result<Scenario, ScenarioError> {
        self.parse_with_loader(Import::read)
    }

    /// As [`Self::parse`], with no file system: `load_heightmap` supplies `terrain.from`.
    pub fn parse_with_loader(
        &self,
        load_heightmap: impl FnOnce(&Path, ImportOptions) -> Result<Import, ImportError>,
    ) -> Result<Scenario, ScenarioError> {
        let mut scenario: Scenario = self.deserialize()?;
        let result = scenario.load_heightmap(self.base_directory(), load_heightmap);
        match result.and_then(|()| scenario.validate()) {
            Ok(()) => Ok(scenario),
            Err(error) => {
                Err(ScenarioError::InvalidFile { report: self.render_error(&error), error })
            }
        }
    }

    /// Reads the heightmap of a `scenario` that is embedded in this text, and validates it.
    pub(crate) fn resolve_and_validate(
        &self,
        scenario: &mut Scenario,
    ) -> Result<(), ValidationError> {
        scenario.load_heightmap(self.base_directory(), Import::read)?;
        scenario.validate()
    }

    /// The directory that paths in the text are relative to.
    pub(in crate::scenario) fn base_directory(&self) -> &Path {
        Path::new(&self.name).parent().unwrap_or(Path::new(""))
    }

    /// Does not validate.
    pub(crate) fn deserialize<T: serde::de::DeserializeOwned>(&self) -> Result<T, ScenarioError> {
        toml::from_str(&self.text).map_err(|error| {
            let span = error.span().unwrap_or(0..0);
            if let Some(report) = self.explain_misplaced_character(span.start) {
                return ScenarioError::Syntax { report };
            }
            let cause = if self.has_decimal_comma(span.start) {
                "decimals take a point, not a comma, and thousands take no separator".to_owned()
            } else if self.get_value_text(span.start).starts_with('"')
                && self.get_value_text(span.start).contains('\\')
            {
                "a path with a backslash takes single quotation marks, as in 'C:\\maps\\bay.asc'"
                    .to_owned()
            } else {
                rewrite_serde_message(error.message())
            };
            ScenarioError::Syntax { report: self.render_span(span, &cause) }
        })
    }

    /// Formats `error` with the location of its key, or else of the nearest enclosing table.
    pub fn render_error(&self, error: &ValidationError) -> String {
        let Ok(document) = DeTable::parse(&self.text) else { return error.to_string() };
        let mut node = &Spanned::new(0..0, DeValue::Table(document.into_inner()));
        for key in &error.path {
            let value = node.get_ref();
            match value.get(key.as_str()).or_else(|| value.get(key.parse::<usize>().ok()?)) {
                Some(child) => node = child,
                None => break,
            }
        }
        self.render_span(node.span(), &error.to_string())
    }

    /// The message for a syntax error at `offset`, if a misplaced character on its line caused it.
    fn explain_misplaced_character(&self, offset: usize) -> Option<String> {
        DeTable::parse(&self.text).err()?;
        let text_start =
            self.text.len() - self.text.strip_prefix('\u{feff}').unwrap_or(&self.text).len();
        let line_start = self.text.get(..offset)?.rfind('\n').map_or(text_start, |index| index + 1);
        // An odd number of delimiters before it means that the line is inside a multi-line string.
        if ["\"\"\"", "'''"]
            .iter()
            .any(|quotes| self.text[..line_start].matches(quotes).count() % 2 == 1)
        {
            return None;
        }
        let (index, cause) = find_misplaced_character(self.text[line_start..].lines().next()?)?;
        let start = line_start + index;
        Some(self.render_span(start..self.text.ceil_char_boundary(start + 1), &cause))
    }

    /// What follows the `=` on the line at `offset`.
    fn get_value_text(&self, offset: usize) -> &str {
        let start =
            self.text.get(..offset).and_then(|text| text.rfind('\n')).map_or(0, |index| index + 1);
        let line = self.text[start..].split(['\n', '#']).next().unwrap_or_default();
        line.split_once('=').map_or("", |(_, value)| value.trim())
    }

    /// Whether the line at `offset` reads like `speed = 1,5`.
    fn has_decimal_comma(&self, offset: usize) -> bool {
        let value = self.get_value_text(offset);
        value.contains(',') && value.split(',').all(|part| part.parse::<f64>().is_ok())
    }

    fn render_span(&self, span: Range<usize>, cause: &str) -> String {
        let snippet = Snippet::source(&self.text)
            .path(&self.name)
            .annotation(AnnotationKind::Primary.span(span));
        Renderer::plain().render(&[Level::ERROR.no_name().primary_title(cause).element(snippet)])
    }
}
