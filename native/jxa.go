package native

// workerSource is all the JXA there is. It walks the expressions that Go sends
// as data, so no text from a user or a page ever becomes part of its source.
//
// The pipes split their bytes anywhere, which is why both sides write ASCII.
const workerSource = `
ObjC.import("AppKit");

function walk(expression, app, values) {
  let target = expression.from === undefined ? app : values[expression.from];
  for (const step of expression.steps) {
    if (step.assign !== undefined) {
      target[step.key] = step.assign;
    } else if (step.args === undefined) {
      target = target[step.key];
    } else {
      target = target[step.key](...step.args.map((arg) => argument(arg, app, values)));
    }
  }
  return target;
}

function argument(arg, app, values) {
  if (arg.expression) return walk(arg.expression, app, values);
  if (!arg.record) return arg.value;
  const record = {};
  for (const key of Object.keys(arg.record)) record[key] = argument(arg.record[key], app, values);
  return record;
}

const operations = {
  locate(request) {
    const url = $.NSWorkspace.sharedWorkspace.URLForApplicationWithBundleIdentifier(request.app);
    return url.isNil() ? "" : url.path.js;
  },
  pid(request) {
    const running = $.NSRunningApplication.runningApplicationsWithBundleIdentifier(request.app);
    return Number(running.count) > 0 ? Number(running.objectAtIndex(0).processIdentifier) : 0;
  },
  open(request) {
    const task = $.NSTask.launchedTaskWithLaunchPathArguments("/usr/bin/open", $(request.args));
    task.waitUntilExit;
    return Number(task.terminationStatus);
  },
  send(request) {
    const app = Application(request.app);
    // An event would start the app, and Dia would then lack its flag.
    if (!app.running()) throw { errorNumber: -600, message: "not running" };
    const values = [];
    for (const expression of request.expressions) values.push(walk(expression, app, values));
    return request.wantsValue ? values.pop() : null;
  },
};

function answer(line) {
  try {
    const request = JSON.parse(line);
    return JSON.stringify({ value: operations[request.operation](request) });
  } catch (error) {
    return JSON.stringify({ error: { number: Number(error.errorNumber) || 0, text: String(error.message) } });
  }
}

function run() {
  const escape = (unit) => "\\u" + unit.charCodeAt(0).toString(16).padStart(4, "0");
  let pending = "";
  for (;;) {
    const data = $.NSFileHandle.fileHandleWithStandardInput.availableData;
    if (Number(data.length) === 0) return;
    const lines = (pending + $.NSString.alloc.initWithDataEncoding(data, $.NSUTF8StringEncoding).js).split("\n");
    pending = lines.pop();
    for (const line of lines) {
      const reply = answer(line).replace(/[^ -~]/g, escape) + "\n";
      $.NSFileHandle.fileHandleWithStandardOutput.writeData($(reply).dataUsingEncoding($.NSUTF8StringEncoding));
    }
  }
}
`
