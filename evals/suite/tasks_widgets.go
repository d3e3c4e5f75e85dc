package suite

func widgetTasks() []Task {
	save := click(button("Save"))
	return []Task{
		{
			Name: "radix/select", path: "/ui/radix", proof: saved,
			moves: []move{do(click(combobox("Country"))), do(click(option("Portugal"))), do(save)},
			goal:  `state.country == "Portugal"`,
		},
		{
			Name: "radix/toggles", path: "/ui/radix", proof: saved,
			moves: []move{do(check(the("radio", "Express")), check(the("checkbox", "Gift wrap")), uncheck(the("switch", "Tracking")), save)},
			goal:  `state.speed == "Express" && state.gift && !state.tracking`,
		},
		{
			Name: "radix/dialog", path: "/ui/radix", proof: saved,
			moves: []move{do(click(button("Rename"))), do(fill(textbox("Parcel name"), "Books"), click(button("Apply")))},
			goal:  `state.name == "Books"`,
		},
		{
			Name: "radix/submenu", path: "/ui/radix", proof: "Moved to Returns",
			moves: []move{do(click(button("Options"))), do(hover(the("menuitem", "Move to"))), do(click(the("menuitem", "Returns")))},
			goal:  `state.folder == "Returns"`,
		},
		{
			Name: "radix/hover-card", path: "/ui/radix", proof: "You follow this carrier",
			moves: []move{do(hover(link("Carrier"))), do(click(button("Follow")))},
			goal:  `state.following`,
		},
		{
			Name: "react-select/single", path: "/ui/react-select", proof: saved,
			moves: []move{do(click(combobox("Origin"))), do(click(option("Sweden")), save)},
			goal:  `state.origin == "Sweden"`,
		},
		{
			Name: "react-select/several", path: "/ui/react-select", proof: saved,
			moves: []move{
				do(fill(combobox("Destinations"), "Pe")), do(click(option("Peru")), fill(combobox("Destinations"), "Ja")), do(click(option("Japan")), save),
			},
			goal: `state.destinations == "Peru,Japan"`,
		},
		{
			Name: "react-select/search", path: "/ui/react-select", proof: saved,
			moves: []move{do(write(combobox("Warehouse"), "ken")), do(click(option("Kenya")), save)},
			goal:  `state.warehouse == "Kenya"`,
		},
		{
			Name: "react-select/create", path: "/ui/react-select", proof: saved,
			moves: []move{do(fill(combobox("Tags"), "fragile"), press("Enter"), fill(combobox("Tags"), "heavy"), press("Enter"), save)},
			goal:  `state.tags == "fragile,heavy"`,
		},
		{
			Name: "shoelace/form", path: "/ui/shoelace", proof: saved,
			moves: []move{do(fill(textbox("Subject"), "Printer"), fill(textbox("Description"), "It is on strike."), save)},
			goal:  `state.subject == "Printer" && state.description == "It is on strike."`,
		},
		{
			Name: "shoelace/toggles", path: "/ui/shoelace", proof: saved,
			moves: []move{do(check(the("radio", "Phone")), check(the("checkbox", "Attach logs")), uncheck(the("switch", "Public")), save)},
			goal:  `state.reply == "phone" && state.logs && !state.public`,
		},
		{
			Name: "shoelace/select", path: "/ui/shoelace", proof: saved,
			moves: []move{do(click(combobox("Priority"))), do(click(option("Urgent")), save)},
			goal:  `state.priority == "urgent"`,
		},
		{
			Name: "shoelace/dialog", path: "/ui/shoelace", proof: "The ticket is discarded",
			moves: []move{do(click(button("Danger zone"))), do(click(button("Discard ticket"))), do(click(button("Yes, discard")))},
			goal:  `state.discarded`,
		},
		{
			Name: "datepicker/calendar", path: "/ui/datepicker", proof: "Your stay is booked",
			moves: []move{
				do(click(textbox("Arrival"))), do(click(button("Next Month"))), do(click(the("", "April 17th")), click(button("Book"))),
			},
			goal: `state.day == "Wed Apr 17 2030"`,
		},
		{
			Name: "datepicker/typed", path: "/ui/datepicker", proof: "Your stay is booked",
			moves: []move{do(fill(textbox("Arrival"), "12/24/2031"), click(button("Book")))},
			goal:  `state.day == "Wed Dec 24 2031"`,
		},
		{
			Name: "virtual-list/search", path: "/ui/virtual-list", proof: "Ordered Part 7342",
			moves: []move{do(fill(the("searchbox", "Search parts"), "7342")), do(click(button("Part 7342")))},
			goal:  `state.ordered == "Part 7342"`,
		},
		{
			Name: "virtual-list/scroll", path: "/ui/virtual-list", proof: "Ordered Part 0025",
			moves: []move{until(button("Part 0025"), do(scrollDown(300))), do(click(button("Part 0025")))},
			goal:  `state.ordered == "Part 0025"`,
		},
		{
			// The tools have no drag action, so the card moves by the library's keys.
			Name: "dnd-kit/reorder", path: "/ui/dnd-kit", proof: "The order is",
			moves: []move{do(focus(button("Design")), press("Space"), press("ArrowDown"), press("ArrowDown"), press("Space"))},
			goal:  `state.order == "Build,Test,Design,Ship"`,
		},
		{
			Name: "simple-keyboard/word", path: "/ui/simple-keyboard", proof: "You typed hello42",
			moves: []move{keys("hello", false), keys("42", false)},
			goal:  `state.typed == "hello42"`,
		},
	}
}
