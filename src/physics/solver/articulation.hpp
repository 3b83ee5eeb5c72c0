// Solves all the joints of one contraption at once, inside an engine's step.
//
// An engine solves constraints one at a time, and then a light body between heavy ones gives way. This factors the
// whole system, so each iteration satisfies every joint whatever the masses. In the order of the joints' tree, that
// costs time in proportion to their number. The engine still solves the contacts, in turns with it.
#pragma once

#include <vector>

#include "base/skyline.hpp"
#include "physics/solver/joint_rows.hpp"

namespace spinneret {

/// A joint, and all that is kept of it from one step to the next. Snapshots hold these as bytes.
struct JointSlot {
    PartJoint joint;    ///< Without a second part for a free slot.
    LinkLoad load;      ///< The mean over `seconds`.
    float seconds = 0;  ///< Of this tick, so far.
    float effort = 0;   ///< Of its limit, motor and spring together, in N or N m.
};

struct InverseMass {
    float linear = 0;
    Vec3 angular;  ///< About the principal axes.

    [[nodiscard]] Motion6 weights() const { return {linear, linear, linear, angular.x, angular.y, angular.z}; }
    friend bool operator==(const InverseMass&, const InverseMass&) = default;
};

class Articulation {
public:
    struct Body {
        void* handle = nullptr;  ///< The engine's body; null for the world.
        bool dynamic = false;
        Pose pose;  ///< Its centre of mass and principal axes.
        Vec3 velocity, spin, gravity;
        InverseMass own;
        /// Whether the engine can be given `shown` for the step.
        bool adjustable = false;
        /// Nearer to what the body is like with its joints. With `own`, the contact under a light wheel would need
        /// hundreds of iterations to stop a heavy cart. The motion is the same either way.
        InverseMass shown;
    };

    /// A straight piece of a bent line, between two bodies.
    struct Span {
        std::array<std::size_t, 2> ends{};  ///< Indices into `bodies`.
        std::array<Pose, 2> frames;         ///< On those bodies' poses.
    };

    struct Joint {
        JointSlot* slot = nullptr;
        std::array<std::size_t, 2> ends{};  ///< As in `Span`. Of a bent line, they are its last span's.
        std::array<Pose, 2> frames;
        std::size_t first_span = 0, end_span = 0;  ///< The range of a bent line's other spans.
        float lying = 0;                           ///< The length between bends that are on the same body, m.
    };

    class Terrain {
    public:
        virtual ~Terrain() = default;
        /// Where a body's move must end instead, if it goes into the terrain. Poses are as in `Body`.
        virtual std::optional<Pose> hold_back(void* handle, const Pose& start, const Pose& end) = 0;
        /// Where the body was before the whole tick, if that has had several steps and `last` is from before the last.
        [[nodiscard]] virtual Pose start_of(const void* /*handle*/, const Pose& last) const { return last; }
    };

    std::vector<Body> bodies;
    std::vector<Joint> joints;
    std::vector<Span> spans;

    /// Whether a motor is turning, so that the bodies must not sleep.
    [[nodiscard]] bool is_driven() const;

    // A step is these calls in order. Each reads `bodies`, which the engine fills beforehand and reads afterwards.

    /// Reads all of each body, and sets `shown`.
    void prepare(float seconds);
    /// After `prepare`: about how many iterations a contact with its lightest body needs to stop the whole and
    /// its load.
    [[nodiscard]] float iterations_needed();
    /// Reads velocities. Any change from here on is taken for an impulse on a body of the shown mass.
    void start();
    /// Reads and sets velocities. Call it in every iteration.
    void solve_velocities();
    /// Records the loads.
    void finish();
    /// Reads and sets poses. False if it moved nothing.
    bool solve_positions();
    /// The same after the step, if the engine's last contacts have pushed a joint visibly apart.
    bool close_gaps();
    /// After the terrain has held these bodies back: brings the rest along. If that would tear a joint or put one of
    /// them into the terrain, all return to where the step began, at half speed. Reads and sets poses and velocities.
    bool follow(std::span<const void* const> held, Terrain& terrain);

private:
    static constexpr std::size_t nowhere = ~std::size_t{0};

    struct BodyWork {
        std::size_t index = nowhere;  ///< Of its six unknowns.
        Motion6 weight{};             ///< The inverse mass that the system is factored with.
        Motion6 stiffness{};          ///< With which the forces in its joints resist its turning.
        Motion6 motion{}, seen{};     ///< Its velocity now, and as the engine last had it.
        Motion6 yield{};              ///< How it gives way with its joints, if it is a light one.
        Vec3 force;                   ///< Its weight, and what its joints did to it in the last step.
        Pose start;                   ///< Of the step.
        std::optional<Vec3> left_at;  ///< By the last correction of positions.
    };

    struct JointWork {
        std::size_t index = nowhere;  ///< Of its fixed rows' unknowns.
        JointRows rows;
        std::size_t response = nowhere;  ///< Where in `responses_` the effect of a unit impulse on its free row is.
        double inverse_mass = 0, impulse = 0;  ///< Along the free row.
    };

    static Motion6 motion_of(Vec3 velocity, const Body& body);

    /// Visits the ends and the row of each span that a joint's free row is the sum of. Only a bent line has several.
    template <class Visit>
    void for_spans(std::size_t joint, const JointRow& own, Visit visit) const {
        visit(joints[joint].ends, own);
        for (std::size_t s = joints[joint].first_span; s < joints[joint].end_span; ++s) {
            visit(spans[s].ends, span_rows_[s]);
        }
    }

    void make_rows();
    /// Numbers the unknowns, children first.
    void arrange();
    void number_subtree(std::size_t body, std::size_t& count);
    void factor(double softness);
    /// Adds inertia where the loads would make a body shake, and returns by how much that changed at most.
    double steady(bool from_trial);
    void choose_shown_masses();
    /// How many times too far the bodies together would move, at worst, if the engine had their `yield` as inverse
    /// mass.
    double overshoot();
    double carried_mass();
    void find_response(std::size_t joint);

    [[nodiscard]] double speed_along(std::size_t joint, const JointRow& row) const;
    [[nodiscard]] LinkLoad impulse_of(std::size_t joint, std::span<const double> solution) const;
    /// Fills `work_` with the change that gives each fixed row no speed, or with `close` one that cancels its position.
    void solve_fixed_rows(bool close);
    void apply(std::span<const double> solution, double scale);
    /// Returns the change in speed.
    double push_free_row(std::size_t joint, double speed);
    double drive(std::size_t joint);
    [[nodiscard]] float worst_error() const;
    /// The share of its excess that a joint's free row corrects at once.
    [[nodiscard]] double leverage(std::size_t joint) const;
    void correct_positions();
    void note_pushes();
    bool hold_back(Terrain& terrain);

    float seconds_ = 0;
    bool has_loops_ = false;
    std::vector<BodyWork> body_work_;
    std::vector<JointWork> joint_work_;
    std::vector<JointRow> span_rows_;
    Skyline system_;
    std::vector<double> work_, responses_;
    std::vector<double> total_;  ///< The sum of the solutions. Those of fixed rows are impulses, negated.
};

}  // namespace spinneret
