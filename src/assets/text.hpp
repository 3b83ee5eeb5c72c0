// Words and numbers, for messages and for the files that are written.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace spinneret {

using Words = std::vector<std::string_view>;

/// A JSON string, which is also safe to print to a terminal.
std::string json_string(std::string_view text);
/// The same, cut short if it is long.
std::string in_quotes(std::string_view text);
/// The shortest text that reads back as the same float, in any locale.
std::string number_text(float value);
/// Of the ASCII letters only.
std::string lower_case(std::string text);
/// As a designer may type a name: " Move To-Target" gives "move_to_target".
std::string as_key(std::string_view text);

/// How many characters the UTF-8 text has.
std::size_t characters_in(std::string_view text);

/// For a syntax error: the word that the byte is in or comes straight after, or else that byte. Empty at the end.
std::string_view word_at(std::string_view text, std::size_t byte);

/// The known word that `word` is most likely a slip for, or an empty one.
std::string_view nearest_word(std::string_view word, const Words& known);
/// `; did you mean "x"?`, or nothing.
std::string did_you_mean(std::string_view word, const Words& known);
/// The same, or else a list of the known words if they are few.
std::string suggestion(std::string_view word, const Words& known);

}  // namespace spinneret
