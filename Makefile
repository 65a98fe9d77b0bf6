CONTENT ?= content
OUT ?= public
export CGO_ENABLED = 0

.PHONY: site serve test check lint fresh generate echarts bench profile dist bin/site

site: bin/site
	bin/site build --content "$(CONTENT)" --out "$(OUT)" $(if $(BASE_URL),--base-url "$(BASE_URL)") $(if $(STRICT),--strict)

serve: bin/site
	bin/site serve --content "$(CONTENT)"

bin/site:
	go build -o $@ ./cmd/site

# On a busy machine, the tests that drive Chromium can outlast Go's default of ten minutes.
test:
	go test -timeout 30m ./...

# The whole gate. Beyond Go, it needs golangci-lint, actionlint and Node.
check: lint test fresh bin/site
	bin/site check --strict

lint: node_modules charts/echarts/node_modules
	golangci-lint run
	actionlint
	npm run --silent lint
	npm run --silent types

node_modules: package-lock.json
	npm ci
	touch $@

charts/echarts/node_modules: charts/echarts/package-lock.json
	cd charts/echarts && npm ci
	touch $@

generate:
	go tool templ generate -path charts
	go tool templ generate -path templates
	go run ./tools/joinjs templates/recount/main.js templates/assets/recount.js
	go run ./tools/joinjs -classic charts/explore/main.js charts/assets/explore.js

fresh: echarts bin/site
	bin/site sync --check README.md
	git diff --exit-code --stat -- 'charts/assets/echarts.*'
	go tool templ generate -check -path charts
	go tool templ generate -check -path templates
	go mod tidy -diff

echarts: charts/echarts/node_modules
	cd charts/echarts && npm run --silent build

bench:
	go run ./bench $(ARGS)

# The compiler reads this profile, and inlines what is hot in it.
PROFILED = go test -trimpath -run '^$$' -o bin/profiled.test
profile:
	mkdir -p bin
	$(PROFILED) -cpuprofile bin/build.prof ./internal/build -bench ShippedSite -benchtime 20s
	$(PROFILED) -cpuprofile bin/load.prof ./internal/attempts -bench Load -benchtime 2s
	$(PROFILED) -cpuprofile bin/audit.prof ./internal/audit -bench Audit -benchtime 4s
	go tool pprof -proto bin/build.prof bin/load.prof bin/audit.prof > cmd/site/default.pgo

dist:
	go run ./tools/dist
