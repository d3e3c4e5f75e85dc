package doctor

import (
	"context"

	"abrowse/browser"
	"abrowse/internal/policy"
)

func init() { register(60, "Guards", checkGuards) }

func checkGuards(_ context.Context, request Request) (findings []Finding) {
	report := func(id, passed string, err error) {
		finding := Finding{ID: id, Status: Pass, Message: passed}
		if err != nil {
			finding.Status, finding.Message, finding.Remedy = Fail, err.Error(), "Correct it in the flag, the environment or the config file."
		}
		findings = append(findings, finding)
	}
	if list := request.Binding.AllowedDomains; list != "" {
		domains, err := browser.ParseDomains(list)
		report("guards.domains", "Sessions may reach only "+domains.String()+".", err)
	}
	if path := request.Binding.ActionPolicy; path != "" {
		_, err := policy.Read(path)
		report("guards.policy", "The action policy "+path+" is valid.", err)
	}
	return findings
}
