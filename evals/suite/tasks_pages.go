package suite

// OneWord is the task of entering one guess in the word game.
func OneWord() Task {
	return Task{
		Name: "wordgame/guess", path: "/pages/wordgame.html", proof: "Tries left: 5",
		moves: []move{keys("throw", true)},
		goal:  `guesses.join().toLowerCase() == "throw"`,
	}
}

func pageTasks() []Task {
	contact := []move{do(fill(textbox("Message"), "Hello there"), check(the("checkbox", "Send me a copy")), click(button("Send")))}
	return []Task{
		OneWord(),
		{
			Name: "shop/order", path: "/pages/tasks/shop.html", proof: "Thank you",
			moves: []move{
				do(click(button("Reject all"))),
				do(click(button("Add to basket").after("Teapot")), click(button("Add to basket").after("Toaster")), click(link("Check out"))),
				do(
					fill(textbox("Street"), "1 Quay Road"), fill(textbox("Town"), "Conakry"), choose(combobox("Country"), "Guinea"),
					check(the("checkbox", "I accept")), click(button("Place order")),
				),
			},
			goal: `state.basket == "Teapot,Toaster" && state.street == "1 Quay Road" && state.country == "gn"`,
		},
		{
			Name: "meeting/date-and-range", path: "/pages/tasks/meeting.html", proof: "Thank you",
			moves: []move{do(fill(textbox("Topic"), "Budget"), fill(the("", "Day"), "2030-05-06"), fill(the("slider", "Length"), "90"), click(button("Schedule")))},
			goal:  `state.topic == "Budget" && state.day == "2030-05-06" && state.length == 90`,
		},
		{
			Name: "todo/add-and-tick", path: "/pages/tasks/todo.html", proof: "2 left",
			moves: []move{
				do(fill(textbox("New item"), "Buy bread"), press("Enter")),
				do(check(the("checkbox", "Done: Buy bread")), check(the("checkbox", "Done: Post the letter"))),
			},
			goal: `state.items.map((item) => +!!item.done).join() == "0,1,0,1"`,
		},
		{
			Name: "todo/edit", path: "/pages/tasks/todo.html", proof: "Done: Paint the gate",
			moves: []move{do(doubleClick(button("Oil the gate"))), do(fill(textbox("Edit item"), "Paint the gate"), press("Enter"))},
			goal:  `state.items[2].text == "Paint the gate"`,
		},
		{
			Name: "todo/hover-and-remove", path: "/pages/tasks/todo.html", proof: "2 left",
			moves: []move{do(hover(button("Post the letter"))), do(click(button("Remove")))},
			goal:  `state.items.map((item) => item.text).join() == "Water the plants,Oil the gate"`,
		},
		{
			Name: "frame/same-site", path: "/pages/tasks/embed.html", proof: "Your message is sent",
			moves: contact, goal: `state.message == "Hello there" && state.copy`,
		},
		{
			Name: "frame/cross-site", path: "/pages/tasks/embed.html?cross", proof: "Your message is sent",
			moves: contact, goal: `state.message == "Hello there" && state.copy`,
		},
	}
}
