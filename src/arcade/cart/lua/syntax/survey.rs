//! What can be told of code from its tokens alone. Code with a bad token gives nothing.

use super::lexer::{Token, tokens};

/// As the console counts them against its limit, except that `- 1` is one here and two there.
pub fn count_tokens(source: &[u8]) -> usize {
    const FREE: [&str; 10] = [",", ".", ":", ";", "::", ")", "]", "}", "end", "local"];
    const END_VALUES: [&str; 5] = [")", "]", "}", ";", "end"];
    let lexemes = tokens(source).unwrap_or_default();
    let token = |index: usize| lexemes.get(index).map(|lexeme| &lexeme.token);
    let is_counted = |&index: &usize| match token(index) {
        // A sign is part of its number.
        Some(Token::Word("-" | "~")) if matches!(token(index + 1), Some(Token::Number(_))) => {
            !matches!(token(index.wrapping_sub(1)), Some(Token::Word(word)) if !END_VALUES.contains(word))
        }
        Some(Token::Word(word)) => !FREE.contains(word),
        other => other != Some(&Token::End),
    };
    (0..lexemes.len()).filter(is_counted).count()
}

/// Its string literals, if it calls one of these functions.
pub fn strings_if_it_calls(source: &[u8], functions: &[&[u8]]) -> Vec<Vec<u8>> {
    let (mut strings, mut is_called) = (Vec::new(), false);
    for lexeme in tokens(source).unwrap_or_default() {
        match lexeme.token {
            Token::Text(text) => strings.push(text),
            Token::Name(name) => is_called |= functions.contains(&name),
            _ => {}
        }
    }
    if is_called { strings } else { Vec::new() }
}
