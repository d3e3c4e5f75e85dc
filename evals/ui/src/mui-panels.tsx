import {
  Accordion,
  AccordionDetails,
  AccordionSummary,
  Button,
  Drawer,
  List,
  ListItemButton,
  Menu,
  MenuItem,
  Snackbar,
  Step,
  StepLabel,
  Stepper,
  Tab,
  Tabs,
  TextField,
} from "@mui/material";
import { useState } from "react";
import { render } from "./shared/page";
import { record, submit } from "./shared/state";

function Toolbar() {
  const [anchor, setAnchor] = useState<HTMLElement>();
  const [drawer, setDrawer] = useState(false);
  const [notice, setNotice] = useState("");
  function run(command: string) {
    setAnchor(undefined);
    setNotice(`${command} done`);
    record("", { command });
  }
  function switchTo(project: string) {
    setDrawer(false);
    record(`Now in ${project}`, { project });
  }
  return (
    <>
      <Button onClick={() => setDrawer(true)}>Projects</Button>
      <Button aria-haspopup="menu" onClick={(event) => setAnchor(event.currentTarget)}>
        More
      </Button>
      <Menu open={Boolean(anchor)} anchorEl={anchor} onClose={() => setAnchor(undefined)}>
        {["Duplicate", "Archive"].map((command) => (
          <MenuItem key={command} onClick={() => run(command)}>
            {command}
          </MenuItem>
        ))}
      </Menu>
      <Drawer open={drawer} onClose={() => setDrawer(false)}>
        <List>
          {["Harbour", "Meadow", "Copper"].map((name) => (
            <ListItemButton key={name} onClick={() => switchTo(name)}>
              {name}
            </ListItemButton>
          ))}
        </List>
      </Drawer>
      <Snackbar
        open={notice !== ""}
        message={notice}
        action={<Button onClick={() => record("Undone", { undone: window.state.command })}>Undo</Button>}
      />
    </>
  );
}

function Wizard() {
  const questions = ["Site name", "Domain", "Region"];
  const [answers, setAnswers] = useState<string[]>([]);
  const [answer, setAnswer] = useState("");
  const last = answers.length === questions.length - 1;
  function next() {
    if (last) return record("The site is live", { site: [...answers, answer].join() });
    setAnswers([...answers, answer]);
    setAnswer("");
  }
  return (
    <>
      <Stepper activeStep={answers.length} sx={{ my: 2 }}>
        {questions.map((question) => (
          <Step key={question}>
            <StepLabel>{question}</StepLabel>
          </Step>
        ))}
      </Stepper>
      <TextField
        key={answers.length}
        label={questions[answers.length]}
        value={answer}
        onChange={(event) => setAnswer(event.target.value)}
      />
      <Button disabled={!answer} onClick={next}>
        {last ? "Finish" : "Next"}
      </Button>
    </>
  );
}

function Project() {
  const [tab, setTab] = useState(0);
  return (
    <>
      <Toolbar />
      <Tabs value={tab} onChange={(_, next: number) => setTab(next)}>
        <Tab label="New site" />
        <Tab label="Settings" />
      </Tabs>
      {tab === 0 ? (
        <Wizard />
      ) : (
        <Accordion>
          <AccordionSummary>Webhooks</AccordionSummary>
          <AccordionDetails>
            <form onSubmit={submit}>
              <TextField label="Endpoint" name="endpoint" />
              <Button type="submit">Save</Button>
            </form>
          </AccordionDetails>
        </Accordion>
      )}
    </>
  );
}

render("Project", <Project />);
