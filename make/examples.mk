# The tests build the examples, and the code of the README, tutorial and recipes, as C and as C++.

TEST_PACKAGES += python3 g++
