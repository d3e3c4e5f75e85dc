package suite

// saved is what most forms say once their server has answered.
const saved = "Your changes are saved"

func muiTasks() []Task {
	save := click(button("Save"))
	return []Task{
		{
			Name: "mui/fill-form", path: "/ui/mui-form", proof: saved,
			moves: []move{do(
				fill(textbox("Team"), "Küche 厨房 🍜"), fill(textbox("Email"), "team@example.com"),
				fill(textbox("Notes"), "First line\nSecond line"), fill(the("spinbutton", "Seats"), "12"), save,
			)},
			goal: `state.team == "Küche 厨房 🍜" && state.email == "team@example.com" && state.notes == "First line\nSecond line" && state.seats == 12`,
		},
		{
			Name: "mui/correct-an-error", path: "/ui/mui-form", proof: saved,
			moves: []move{do(fill(textbox("Email"), "team")), await("needs an @"), do(fill(textbox("Email"), "team@example.com"), save)},
			goal:  `state.email == "team@example.com"`,
		},
		{
			Name: "mui/toggles", path: "/ui/mui-form", proof: saved,
			moves: []move{do(check(the("radio", "Yearly")), uncheck(the("checkbox", "Newsletter")), check(the("switch", "Usage alerts")), save)},
			goal:  `state.billing == "yearly" && !state.news && state.alerts`,
		},
		{
			Name: "mui/select", path: "/ui/mui-form", proof: saved,
			moves: []move{do(click(combobox("Plan"))), do(click(option("Pro"))), do(save)},
			goal:  `state.plan == "Pro"`,
		},
		{
			Name: "mui/autocomplete", path: "/ui/mui-form", proof: saved,
			moves: []move{do(fill(combobox("Country"), "Aus")), do(click(option("Austria")), save)},
			goal:  `state.country == "Austria"`,
		},
		{
			Name: "mui/slider", path: "/ui/mui-form", proof: saved,
			moves: []move{do(focus(the("slider", "Storage")), press("ArrowRight"), press("ArrowRight"), save)},
			goal:  `state.storage == 40`,
		},
		{
			Name: "mui/delete-a-row", path: "/ui/mui-table", proof: "Deleted INV-114",
			moves: []move{do(click(button("Go to next page"))), do(click(button("Delete").after("INV-114"))), do(click(button("Delete for good")))},
			goal:  `state.deleted == "INV-114"`,
		},
		{
			Name: "mui/filter-and-export", path: "/ui/mui-table", proof: "Exported 2",
			moves: []move{
				do(fill(textbox("Filter by country"), "Kenya")),
				do(check(the("checkbox", "Select INV-136")), check(the("checkbox", "Select INV-159")), click(button("Export"))),
			},
			goal: `state.exported == "INV-136,INV-159"`,
		},
		{
			Name: "mui/sort", path: "/ui/mui-table", proof: "Exported 1",
			moves: []move{do(click(button("Total"))), do(check(the("checkbox", "Select INV-127")), click(button("Export")))},
			goal:  `state.exported == "INV-127"`,
		},
		{
			Name: "mui/menu-and-undo", path: "/ui/mui-panels", proof: "Undone",
			moves: []move{do(click(button("More"))), do(click(the("menuitem", "Archive"))), do(click(button("Undo")))},
			goal:  `state.undone == "Archive"`,
		},
		{
			Name: "mui/drawer", path: "/ui/mui-panels", proof: "Now in Meadow",
			moves: []move{do(click(button("Projects"))), do(click(button("Meadow")))},
			goal:  `state.project == "Meadow"`,
		},
		{
			Name: "mui/wizard", path: "/ui/mui-panels", proof: "The site is live",
			moves: []move{
				do(fill(textbox("Site name"), "Harbour"), click(button("Next"))),
				do(fill(textbox("Domain"), "harbour.example"), click(button("Next"))),
				do(fill(textbox("Region"), "north"), click(button("Finish"))),
			},
			goal: `state.site == "Harbour,harbour.example,north"`,
		},
		{
			Name: "mui/tab-and-accordion", path: "/ui/mui-panels", proof: saved,
			moves: []move{do(click(the("tab", "Settings"))), do(click(button("Webhooks"))), do(fill(textbox("Endpoint"), "/hooks/1"), save)},
			goal:  `state.endpoint == "/hooks/1"`,
		},
	}
}
