# The pages' checks need some npm packages. The program and the pages themselves need none.

NPM_PACKAGES := node_modules/.package-lock.json
TEST_NEEDS += $(NPM_PACKAGES)
BENCH_NEEDS += $(NPM_PACKAGES)
LINT_MORE += lint-javascript

$(NPM_PACKAGES): package-lock.json
	@echo "Installing the npm packages of package.json into node_modules/"
	@npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@

.PHONY: lint-javascript
lint-javascript: $(NPM_PACKAGES)
	@node_modules/.bin/eslint --max-warnings 0 scoring/site tests
	@node_modules/.bin/tsc --project jsconfig.json
