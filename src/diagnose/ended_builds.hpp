// Concludes each build that has ended, on the second thread if it runs, and lists the builds in order.
#pragma once

#include <deque>
#include <future>
#include <memory>

#include "buildwhy/analyzer.hpp"
#include "diagnose/build_list.hpp"
#include "diagnose/conclusion.hpp"
#include "lines/second_thread.hpp"

namespace buildwhy {

class EndedBuilds {
 public:
  EndedBuilds(const Knowledge& knowledge, Shortcuts shortcuts, SecondThread& second_thread)
      : knowledge_(knowledge), shortcuts_(shortcuts), second_thread_(second_thread) {}

  void add(EndedBuild build);

  // Waits for the conclusions that are under way.
  BuildList& list();

 private:
  struct Pending {
    EndedBuild build;
    Conclusion conclusion;
    std::future<void> done;
  };

  void take_oldest();

  const Knowledge& knowledge_;
  Shortcuts shortcuts_;
  SecondThread& second_thread_;
  std::deque<Pending> pending_;
  BuildList list_;
};

}  // namespace buildwhy
