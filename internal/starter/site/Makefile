# `make site` writes public/, with the `site` program on your PATH.
#
# A host does not have that program, and Recount has no public address to install it from. Push your clone of
# Recount where the host can read it, and give its git URL as RECOUNT_REPO: it is then cloned into .recount/
# and built with Go. RECOUNT_REF pins a tag or branch. Or build here and upload public/.
SITE ?= site

ifneq ($(RECOUNT_REPO),)
SITE := .recount/bin/site
endif

.PHONY: site serve check program

site: program
	"$(SITE)" build $(if $(BASE_URL),--base-url "$(BASE_URL)") $(if $(STRICT),--strict)

serve check: program
	"$(SITE)" $@

program:
ifneq ($(RECOUNT_REPO),)
	@rm -rf .recount
	@git clone --quiet --depth 1 $(if $(RECOUNT_REF),--branch "$(RECOUNT_REF)") -- "$(RECOUNT_REPO)" .recount
	cd .recount && CGO_ENABLED=0 go build -o bin/site ./cmd/site
else
	@command -v "$(SITE)" >/dev/null || { echo "Recount's site program is not on PATH: install it, or set RECOUNT_REPO (see the Makefile)." >&2; exit 1; }
endif
