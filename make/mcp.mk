.PHONY: check-mcp

CHECKS += check-mcp

check-mcp: browser evals/ui/node_modules
	cd evals/ui && npx esbuild mcp/client.ts --outdir=mcp/dist --log-level=warning
	go test -tags typescript -count=1 -run TestTypeScriptClient ./internal/mcp
