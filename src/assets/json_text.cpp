#include "assets/json_text.hpp"

#include <algorithm>

#include "assets/document.hpp"

namespace spinneret {
namespace {

constexpr std::size_t nowhere = std::string::npos;

std::string entry_for(const JsonText::Step& step, const std::string& value) {
    const std::string* key = std::get_if<std::string>(&step);
    return key != nullptr ? json_string(*key) + ": " + value : value;
}

std::string wrapped(const JsonText::Step& step, const std::string& value) {
    return std::holds_alternative<std::string>(step) ? "{" + entry_for(step, value) + "}" : "[" + value + "]";
}

}  // namespace

std::size_t JsonText::skip_blanks(std::size_t at) const {
    while (at < text_.size()) {
        const std::string_view rest = std::string_view(text_).substr(at);
        if (rest.starts_with("//")) {
            at = text_.find('\n', at);
        } else if (rest.starts_with("/*")) {
            at = text_.find("*/", at + 2) + 2;
        } else if (rest.starts_with("\xC2\xA0")) {
            at += 2;
        } else if (rest[0] == ' ' || rest[0] == '\t' || rest[0] == '\n') {
            ++at;
        } else {
            return at;
        }
    }
    return text_.size();
}

std::size_t JsonText::end_of_value(std::size_t at) const {
    for (int depth = 0;; at = skip_blanks(at)) {
        const char first = text_[at++];
        if (first == '"') {
            for (; text_[at] != '"'; ++at) {
                at += text_[at] == '\\' ? 1 : 0;
            }
            ++at;
        } else if (first == '[' || first == '{') {
            ++depth;
        } else if (first == ']' || first == '}') {
            --depth;
        } else if (first != ',' && first != ':') {
            at = std::min(text_.find_first_of(",]} \t\n/\xC2", at), text_.size());
        }
        if (depth == 0) {
            return at;
        }
    }
}

std::vector<JsonText::Span> JsonText::children(const Span& parent) const {
    std::vector<Span> all;
    const char kind = text_[parent.value];
    for (std::size_t at = skip_blanks(parent.value + 1); (kind == '[' || kind == '{') && at + 1 < parent.end;) {
        const std::size_t value = kind == '{' ? skip_blanks(skip_blanks(end_of_value(at)) + 1) : at;
        all.push_back({at, value, end_of_value(value)});
        at = skip_blanks(all.back().end);
        at = text_[at] == ',' ? skip_blanks(at + 1) : at;
    }
    return all;
}

std::vector<JsonText::Span> JsonText::follow(const Path& path) const {
    const std::size_t top = skip_blanks(0);
    std::vector<Span> found{{top, top, end_of_value(top)}};
    for (const Step& step : path) {
        const std::string* key = std::get_if<std::string>(&step);
        if (text_[found.back().value] != (key != nullptr ? '{' : '[')) {
            break;
        }
        const std::vector<Span> inside = children(found.back());
        const auto has_key = [&](const Span& member) {
            const std::string written = text_.substr(member.start, end_of_value(member.start) - member.start);
            return parse_handwritten_json(written, {}).root.text == *key;
        };
        const std::size_t index = key != nullptr
                                      ? static_cast<std::size_t>(std::ranges::find_if(inside, has_key) - inside.begin())
                                      : std::get<std::size_t>(step);
        if (index >= inside.size()) {
            break;
        }
        found.push_back(inside[index]);
    }
    return found;
}

std::string JsonText::get(const Path& path) const {
    const std::vector<Span> found = follow(path);
    return found.size() > path.size() ? text_.substr(found.back().value, found.back().end - found.back().value) : "";
}

std::size_t JsonText::size(const Path& path) const {
    const std::vector<Span> found = follow(path);
    return found.size() > path.size() ? children(found.back()).size() : 0;
}

void JsonText::set(const Path& path, std::string value) {
    const std::vector<Span> found = follow(path);
    const Span& last = found.back();
    const std::size_t known = found.size() - 1;
    for (std::size_t step = path.size(); step > known + 1; --step) {
        value = wrapped(path[step - 1], value);
    }
    if (known < path.size() && text_[last.value] == wrapped(path[known], "")[0]) {
        append(last, entry_for(path[known], value));
    } else {
        text_.replace(last.value, last.end - last.value, known < path.size() ? wrapped(path[known], value) : value);
    }
}

void JsonText::append(const Span& parent, const std::string& entry) {
    const std::vector<Span> inside = children(parent);
    const std::size_t after_last = inside.empty() ? parent.value + 1 : inside.back().end;
    const bool needs_comma = !inside.empty() && text_[skip_blanks(after_last)] != ',';
    std::string gap = inside.empty() ? "" : " ";
    if (text_.find('\n', after_last) < parent.end) {
        // On a line of its own, which is indented as the last one's is.
        const std::size_t line = text_.rfind('\n', inside.empty() ? parent.value : inside.back().start) + 1;
        gap = "\n" + text_.substr(line, text_.find_first_not_of(" \t", line) - line) + (inside.empty() ? "  " : "");
    }
    text_.insert(text_.find_last_not_of(" \t\n", parent.end - 2) + 1, gap + entry);
    text_.insert(after_last, needs_comma ? "," : "");
}

void JsonText::erase(const Path& path) {
    const std::vector<Span> found = follow(path);
    if (path.empty() || found.size() <= path.size()) {
        return;
    }
    const Span& gone = found.back();
    const std::vector<Span> siblings = children(found[found.size() - 2]);
    const std::size_t comma = skip_blanks(gone.end);
    const bool has_comma = text_[comma] == ',';
    const std::size_t earlier_comma =
        !has_comma && siblings.size() > 1 ? skip_blanks(siblings[siblings.size() - 2].end) : nowhere;
    text_.erase(comma, has_comma ? 1 : 0);
    // With the blanks before it, and its line if that has nothing else. A comment on the line above must still end.
    std::size_t start = text_.find_last_not_of(" \t", gone.start - 1) + 1, end = gone.end;
    if (const std::size_t next = text_.find_first_not_of(" \t", end);
        text_[start - 1] == '\n' || text_[start - 1] == '{' || text_[start - 1] == '[') {
        const bool is_alone = text_[start - 1] == '\n' && text_[next] == '\n';
        start = is_alone ? start - 1 : gone.start;
        end = next;
    }
    text_.erase(start, end - start);
    if (earlier_comma != nowhere) {
        text_.erase(earlier_comma, 1);
    }
}

}  // namespace spinneret
