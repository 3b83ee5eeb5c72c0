// A list that never allocates after it is made.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "base/snapshot.hpp"

namespace spinneret {

template <class T>
class Table {
public:
    explicit Table(std::size_t capacity) : items_(capacity) {}

    /// Null when it is full.
    T* push(const T& item) { return insert(end(), item); }
    T* insert(T* before, const T& item) {
        if (full()) {
            return nullptr;
        }
        std::move_backward(before, end(), end() + 1);
        ++size_;
        *before = item;
        return before;
    }
    /// Keeps the order, as does `erase_if`.
    void erase(T* item) {
        std::move(item + 1, end(), item);
        --size_;
    }
    template <class Test>
    void erase_if(Test test) {
        resize(static_cast<std::size_t>(std::remove_if(begin(), end(), test) - begin()));
    }
    template <class Test>
    T* find_if(Test test) {
        T* found = std::find_if(begin(), end(), test);
        return found != end() ? found : nullptr;
    }
    template <class Test>
    [[nodiscard]] const T* find_if(Test test) const {
        return const_cast<Table*>(this)->find_if(test);
    }
    void clear() { size_ = 0; }
    /// New items hold whatever was last there.
    void resize(std::size_t size) { size_ = static_cast<std::uint32_t>(std::min(size, items_.size())); }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t capacity() const { return items_.size(); }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] bool full() const { return size_ == items_.size(); }
    T* begin() { return items_.data(); }
    T* end() { return items_.data() + size_; }
    [[nodiscard]] const T* begin() const { return items_.data(); }
    [[nodiscard]] const T* end() const { return items_.data() + size_; }
    T& operator[](std::size_t index) { return items_[index]; }
    const T& operator[](std::size_t index) const { return items_[index]; }
    /// All the room, for a call that fills it and returns a count to `resize` to.
    std::span<T> room() { return items_; }

    template <class Archive>
    void archive(Archive& archive) {
        std::uint32_t size = size_;
        archive.value(size);
        archive.require(size <= capacity());
        resize(size);
        archive.values(std::is_same_v<Archive, CapacityCounter> ? room() : std::span<T>(begin(), end()));
    }

private:
    std::vector<T> items_;
    std::uint32_t size_ = 0;
};

}  // namespace spinneret
