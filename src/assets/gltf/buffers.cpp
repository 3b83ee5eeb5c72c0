// The container, URIs, buffers and buffer views.

#include <algorithm>
#include <charconv>

#include "assets/files.hpp"
#include "assets/gltf/reader.hpp"
#include "assets/input_error.hpp"
#include "assets/limits.hpp"

namespace spinneret::gltf {
namespace {

std::size_t word_at(std::string_view bytes, std::size_t at) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes.data() + at, sizeof word);
    return word;
}

/// The first chunk of each type.
std::map<std::string_view, std::string_view> chunks_of(std::string_view glb, const std::filesystem::path& file) {
    constexpr std::size_t header = 12;
    constexpr std::size_t chunk_header = 8;
    if (glb.size() < header) {
        throw InputError(file, "byte " + std::to_string(glb.size()), "the file is cut short in its header");
    }
    if (word_at(glb, 4) != 2) {
        throw InputError(file, "byte 4", "this is glTF " + std::to_string(word_at(glb, 4)) + "; export it as glTF 2");
    }
    if (word_at(glb, 8) > glb.size()) {
        throw InputError(file, "byte " + std::to_string(glb.size()),
                         "the file is cut short: it should have " + std::to_string(word_at(glb, 8)) + " bytes");
    }
    glb = glb.substr(0, word_at(glb, 8));
    std::map<std::string_view, std::string_view> chunks;
    for (std::size_t at = header; at + chunk_header <= glb.size() && chunks.size() < 16;) {
        const std::size_t size = word_at(glb, at);
        if (size > glb.size() - at - chunk_header) {
            throw InputError(file, "byte " + std::to_string(at), "a chunk runs past the end of the file");
        }
        chunks.emplace(glb.substr(at + 4, 4), glb.substr(at + chunk_header, size));
        at += chunk_header + size;
    }
    if (!chunks.contains("JSON")) {
        throw InputError(file, "byte 12", "there is no JSON chunk");
    }
    return chunks;
}

std::string from_base64(std::string_view text, const Field& uri) {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    unsigned bits = 0;
    unsigned count = 0;
    for (const char letter : text.substr(0, text.find('='))) {
        const std::size_t value = alphabet.find(letter);
        if (value == std::string_view::npos) {
            uri.fail("the data in \"uri\" is not valid base64");
        }
        bits = bits << 6U | static_cast<unsigned>(value);
        count += 6;
        if (count >= 8) {
            count -= 8;
            bytes += static_cast<char>(bits >> count);
        }
    }
    return bytes;
}

std::string without_percent_codes(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        unsigned code = 0;
        const char* digits = text.data() + at + 1;
        if (text[at] == '%' && at + 2 < text.size() &&
            std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2) {
            plain += static_cast<char>(code);
            at += 2;
        } else {
            plain += text[at];
        }
    }
    return plain;
}

}  // namespace

Reader::Reader(Model& model)
    : model_(model), file_bytes_(read_file(model.file, file_limits::model_bytes)), bytes_read_(file_bytes_.size()) {
    model.inputs.push_back(model.file);
    if (file_bytes_.starts_with("version https://git-lfs")) {
        throw InputError(model.file, "", "this is a Git LFS pointer, not the model; run `git lfs pull`");
    }
    if (file_bytes_.starts_with("glTF")) {
        const auto chunks = chunks_of(file_bytes_, model.file);
        if (const auto binary = chunks.find({"BIN\0", 4}); binary != chunks.end()) {
            binary_chunk_ = binary->second;
        }
        model.document = std::make_shared<Document>(parse_json(chunks.at("JSON"), model.file));
        return;
    }
    if (const std::size_t first = file_bytes_.find_first_not_of(std::string_view(" \t\r\n\0\xEF\xBB\xBF\xFE\xFF", 10));
        first != std::string::npos && file_bytes_[first] != '{') {
        throw InputError(model.file, "", "this is not a glTF file; export the model as .glb or .gltf");
    }
    model.document =
        std::make_shared<Document>(parse_json(decode_text(std::move(file_bytes_), model.file), model.file));
}

std::string Reader::fetch(const Field& uri) {
    const std::string_view text = uri.text();
    if (text.starts_with("data:")) {
        const std::size_t comma = std::min(text.find(','), text.size() - 1);
        const std::string_view data = text.substr(comma + 1);
        return text.substr(0, comma).ends_with(";base64") ? from_base64(data, uri) : without_percent_codes(data);
    }
    if (text.find("://") != std::string_view::npos) {
        uri.must_be("a file beside the model");
    }
    // Some exporters leave a "%" in a file's name as it is.
    std::error_code ignored;
    std::filesystem::path file = path_from(model_.file, without_percent_codes(text));
    if (!exists(file, ignored) && exists(path_from(model_.file, uri.text()), ignored)) {
        file = path_from(model_.file, uri.text());
    }
    std::string bytes;
    try {
        bytes = read_file(file, file_limits::model_bytes - bytes_read_);
    } catch (const InputError& error) {
        uri.fail(error.what());
    }
    bytes_read_ += bytes.size();
    model_.inputs.push_back(file);
    return bytes;
}

std::string_view Reader::buffer(const Field& index) {
    const std::size_t number = index.index_into(root()["buffers"]);
    const Field buffer = root()["buffers"].at(number);
    const bool is_in_file = number == 0 && binary_chunk_ && !buffer["uri"];
    if (!is_in_file && !buffers_.contains(number)) {
        buffers_[number] = fetch(buffer["uri"]);
    }
    const std::string_view bytes = is_in_file ? *binary_chunk_ : buffers_[number];
    if (buffer["byteLength"].whole() > bytes.size()) {
        buffer["byteLength"].must_be("at most the " + std::to_string(bytes.size()) + " bytes that are there");
    }
    return bytes.substr(0, buffer["byteLength"].whole());
}

std::string_view Reader::slice(const Field& view) {
    const std::string_view bytes = buffer(view["buffer"]);
    const std::size_t offset = view["byteOffset"].whole_or(0);
    const std::size_t size = view["byteLength"].whole();
    if (offset + size > bytes.size()) {
        view["byteLength"].fail("it ends at byte " + std::to_string(offset + size) + " of a buffer of " +
                                std::to_string(bytes.size()));
    }
    return bytes.substr(offset, size);
}

std::string_view Reader::view(const Field& index) {
    const std::size_t number = index.index_into(root()["bufferViews"]);
    const Field view = root()["bufferViews"].at(number);
    const Field newer = view["extensions"]["KHR_meshopt_compression"];
    const Field meshopt = newer ? newer : view["extensions"]["EXT_meshopt_compression"];
    if (!meshopt) {
        return slice(view);
    }
    if (!decompressed_.contains(number)) {
        decompressed_[number] = decode_meshopt(*this, meshopt, slice(meshopt));
    }
    return decompressed_[number];
}

void Reader::reserve(const Field& where, std::size_t bytes) {
    model_.decoded_bytes += bytes;
    if (model_.decoded_bytes > file_limits::decoded_bytes) {
        where.fail("the model is too large: it decodes to more than the limit of " +
                   std::to_string(file_limits::decoded_bytes >> 20U) + " MiB");
    }
}

void Reader::warn(const std::string& cause) {
    if (warned_.insert(cause).second) {
        model_.warnings.push_back(model_.file.string() + ": " + cause);
    }
}

}  // namespace spinneret::gltf
