# make test runs each conformance test over one way of attaching; this runs each over both.

.PHONY: test-attached

test-attached: browser
	go test -timeout 20m ./browser -engines cdp,extension
