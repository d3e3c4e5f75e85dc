.PHONY: raycast raycast-build check-raycast

RAYCAST_HELPER_DIR := $(HOME)/.local/bin
# Open in Agent Browser always shows a window, so its test needs a screen.
WITH_DISPLAY := $(if $(filter Linux,$(shell uname)),xvfb-run --auto-servernum)

TEST_PACKAGES += xvfb xauth
TEST_SETUP += raycast/node_modules
CHECKS += check-raycast

raycast: build raycast/node_modules
	install -d "$(RAYCAST_HELPER_DIR)"
	install bin/abrowse "$(RAYCAST_HELPER_DIR)/abrowse"
	@echo 'When it says "built extension successfully", press Ctrl-C: Agent Browser stays in Raycast.'
	cd raycast && npm run --silent dev

raycast-build: raycast/node_modules
	cd raycast && npm run --silent build

check-raycast: browser stand-in raycast-build
	cd raycast && npm run --silent lint
	go test -tags raycast -count=1 -run TestBuiltSchemas ./internal/tool
	cd raycast && $(WITH_DISPLAY) npm test

raycast/node_modules: raycast/package-lock.json
	cd raycast && npm ci --ignore-scripts
	@touch $@
