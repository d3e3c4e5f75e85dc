# The differential test runs the real agent-browser.

TEST_SETUP += evals/rivals/node_modules
