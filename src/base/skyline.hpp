// Solves a symmetric system of equations whose entries lie near the diagonal, by an LDL^T factorization.
#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

namespace spinneret {

/// Each row is stored from its first entry to the diagonal. There is no pivoting, so the matrix must be positive
/// definite or quasi-definite. It keeps its memory from one use to the next.
class Skyline {
public:
    /// Starts a diagonal matrix. `widen` it, and then `clear` it.
    void reset(std::size_t size) {
        first_.resize(size);
        std::iota(first_.begin(), first_.end(), 0);
    }
    /// Makes room for an entry.
    void widen(std::size_t i, std::size_t j) { first_[std::max(i, j)] = std::min({first_[std::max(i, j)], i, j}); }
    /// Sets all entries to zero.
    void clear() {
        start_.resize(size());
        std::size_t count = 0;
        for (std::size_t i = 0; i < size(); ++i) {
            start_[i] = count - first_[i];
            count += i + 1 - first_[i];
        }
        values_.assign(count, 0);
    }

    [[nodiscard]] std::size_t size() const { return first_.size(); }
    double& operator()(std::size_t i, std::size_t j) { return values_[start_[std::max(i, j)] + std::min(i, j)]; }

    /// Replaces the entries by those of L, and the diagonal by the inverse of D.
    void factor() {
        for (std::size_t i = 0; i < size(); ++i) {
            for (std::size_t j = first_[i]; j < i; ++j) {
                double sum = 0;
                for (std::size_t k = std::max(first_[i], first_[j]); k < j; ++k) {
                    sum += at(i, k) * at(j, k);
                }
                values_[start_[i] + j] -= sum;
            }
            double pivot = at(i, i);
            for (std::size_t j = first_[i]; j < i; ++j) {
                const double scaled = at(i, j);
                values_[start_[i] + j] *= at(j, j);
                pivot -= scaled * at(i, j);
            }
            values_[start_[i] + i] = pivot != 0 ? 1 / pivot : 0;
        }
    }

    /// After `factor`: replaces the right-hand side by the solution.
    void solve(std::span<double> x) const {
        forward(x, 0);
        for (std::size_t i = 0; i < size(); ++i) {
            x[i] *= at(i, i);
        }
        for (std::size_t i = size(); i-- > 0;) {
            const double known = x[i];
            for (std::size_t j = first_[i]; j < i; ++j) {
                x[j] -= at(i, j) * known;
            }
        }
    }

    /// After `factor`: one entry of the inverse's diagonal.
    [[nodiscard]] double inverse_diagonal(std::size_t index, std::span<double> work) const {
        std::ranges::fill(work, 0);
        work[index] = 1;
        forward(work, index);
        double sum = 0;
        for (std::size_t i = index; i < size(); ++i) {
            sum += work[i] * work[i] * at(i, i);
        }
        return sum;
    }

private:
    [[nodiscard]] double at(std::size_t row, std::size_t column) const { return values_[start_[row] + column]; }

    /// `x` must be zero before `from`.
    void forward(std::span<double> x, std::size_t from) const {
        for (std::size_t i = from; i < size(); ++i) {
            double sum = 0;
            for (std::size_t j = std::max(first_[i], from); j < i; ++j) {
                sum += at(i, j) * x[j];
            }
            x[i] -= sum;
        }
    }

    std::vector<std::size_t> first_;
    std::vector<std::size_t> start_;  ///< Where each row's column 0 would be in `values_`.
    std::vector<double> values_;
};

}  // namespace spinneret
