#include "net/admission.hpp"

#include <nettle/hmac.h>
#include <nettle/memops.h>
#include <nettle/pbkdf2.h>

#include <random>

#include "base/snapshot.hpp"

namespace spinneret::net {
namespace {

/// Makes guessing from an overheard proof slow. Each side pays for it once.
constexpr unsigned key_rounds = 100'000;

Random random_bytes() {
    std::random_device source;
    Random bytes{};
    for (std::uint8_t& byte : bytes) {
        byte = static_cast<std::uint8_t>(source());
    }
    return bytes;
}

Digest key_of(const std::string& password, const Random& salt) {
    Digest key{};
    pbkdf2_hmac_sha256(password.size(), reinterpret_cast<const std::uint8_t*>(password.data()), key_rounds, salt.size(),
                       salt.data(), key.size(), key.data());
    return key;
}

Digest proof_of(const Digest& key, const Random& nonce) {
    hmac_sha256_ctx context{};
    Digest proof{};
    hmac_sha256_set_key(&context, key.size(), key.data());
    hmac_sha256_update(&context, nonce.size(), nonce.data());
    hmac_sha256_digest(&context, proof.size(), proof.data());
    return proof;
}

Identity identity_of(const Game& game) {
    const std::string_view version = SPINNERET_VERSION;
    Hasher release;
    release.bytes(version.data(), version.size());
    Hasher tuning;
    for (const GameTunable& tunable : game_tunables()) {
        release.bytes(tunable.name.data(), tunable.name.size());
        double value = tunable.is_simulated() ? tunable.get(game.tuning()) : 0;
        tuning.value(value);
    }
    return {release.result(), game.fingerprint(), tuning.result()};
}

}  // namespace

Hello answer(const Challenge& challenge, const Game& game, const std::string& password) {
    Hello hello;
    hello.identity = identity_of(game);
    if (!password.empty()) {
        hello.proof = proof_of(key_of(password, challenge.salt), challenge.nonce);
    }
    return hello;
}

Admission::Admission(const Game& game, const std::string& password)
    : identity_(identity_of(game)), salt_(random_bytes()) {
    if (!password.empty()) {
        key_ = key_of(password, salt_);
    }
}

Challenge Admission::challenge() const { return {protocol_version, salt_, random_bytes()}; }

MatchEnd Admission::judge(const Challenge& challenge, const Hello& hello) const {
    if (hello.protocol != protocol_version || hello.identity.release != identity_.release) {
        return MatchEnd::wrong_version;
    }
    if (key_ && memeql_sec(proof_of(*key_, challenge.nonce).data(), hello.proof.data(), hello.proof.size()) == 0) {
        return MatchEnd::wrong_password;
    }
    if (hello.identity.level != identity_.level) {
        return MatchEnd::wrong_level;
    }
    return hello.identity.tuning != identity_.tuning ? MatchEnd::wrong_tuning : MatchEnd::none;
}

}  // namespace spinneret::net
