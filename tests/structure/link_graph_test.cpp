#include <rapidcheck.h>

#include <map>
#include <set>

#include "support/sandbox.hpp"

namespace spinneret::test {
namespace {

/// Plays on a grid of cubes, and keeps its own list of links from the events alone.
class Builder {
public:
    Builder() {
        for (const float x : {2.0f, 3.6f, 5.2f}) {
            for (const float z : {-1.6f, 0.0f, 1.6f}) {
                parts_.push_back(box_.add_cube({x, 0.5f, z}, {.fixed = parts_.size() == 8}));
            }
        }
    }

    void play(int move, std::size_t index) {
        if (parts_.empty()) {
            return;
        }
        const PartId part = parts_[index % parts_.size()];
        if (move == 0) {
            box_.mechanics->remove(part);
            box_.world->remove_body(part);
            std::erase(parts_, part);
        } else if (move == 1) {
            box_.press(Button::undo);
        } else if (move == 2) {
            box_.mechanics->reset(part);
        } else if (const PartId other = parts_[index / 9 % parts_.size()]; move == 3 && other != part) {
            RC_ASSERT(box_.mechanics->link(std::array{Link{part, other}}) == Status::ok);
            links_.insert(std::minmax(part, other));
        } else {
            box_.intent.aim = box_.pose(part).position;
            box_.press(Button::weave, 3);
            box_.press(move == 4 ? Button::uncombine : Button::combine, 31);
            if (box_.mechanics->player(Sandbox::hero).hold) {
                box_.press(Button::weave);
            }
        }
        box_.wait(1);
        read_events();
    }

    void check() const {
        std::map<PartId, PartId> component;
        for (const PartId part : parts_) {
            component[part] = part;
        }
        for (std::size_t pass = 0; pass < parts_.size(); ++pass) {
            for (const auto& [a, b] : links_) {
                component.at(a) = component.at(b) = std::min(component.at(a), component.at(b));
            }
        }
        RC_ASSERT(box_.mechanics->link_count() == links_.size());
        const Bodies& bodies = box_.world->bodies();
        for (const PartId a : parts_) {
            for (const PartId b : parts_) {
                const bool connected = component[a] == component[b];
                RC_ASSERT((box_.mechanics->cluster(a) == box_.mechanics->cluster(b)) == connected);
                const bool one_body =
                    bodies.body(a).center == bodies.body(b).center && bodies.body(a).mass == bodies.body(b).mass;
                RC_ASSERT(one_body == connected);
            }
        }
    }

    int combines = 0;

private:
    void read_events() {
        for (const Event& event : std::exchange(box_.events, {})) {
            if (event.type == EventType::weave_combined) {
                RC_ASSERT(links_.insert(std::minmax(event.part, event.other)).second);
                ++combines;
            } else if (event.type == EventType::weave_uncombined) {
                RC_ASSERT(links_.erase(std::minmax(event.part, event.other)) == 1U);
            }
        }
    }

    Sandbox box_;
    std::vector<PartId> parts_;
    std::set<std::pair<PartId, PartId>> links_;
};

TEST(LinkGraph, ClustersAreAlwaysTheConnectedComponents) {
    int combines = 0;
    const auto property = [&] {
        Builder builder;
        const auto any = [](int limit) { return *rc::gen::resize(100, rc::gen::inRange(0, limit)); };
        for (int step = any(30); step > 0; --step) {
            const int move = any(9);
            builder.play(move, static_cast<std::size_t>(any(81)));
            builder.check();
        }
        combines += builder.combines;
    };
    const rc::detail::TestResult result =
        rc::detail::checkTestable(property, rc::detail::TestMetadata{}, rc::detail::TestParams{});
    std::ostringstream report;
    rc::detail::printResultMessage(result, report);
    EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << report.str();
    EXPECT_GT(combines, 100);
}

}  // namespace
}  // namespace spinneret::test
