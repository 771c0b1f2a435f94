-- Runs the tests, from the repository's root, on the hitgrid that `require` finds.
local luaunit = require("luaunit")

local suites = {}
for _, name in ipairs({ "api", "errors", "garbage", "header", "lifetime", "mover" }) do
    suites[#suites + 1] = { name, dofile("bindings/lua/tests/test_" .. name .. ".lua") }
end
-- Closing the state runs the finalizers of the worlds that are left.
os.exit(luaunit.LuaUnit.new():runSuiteByInstances(suites), true)
