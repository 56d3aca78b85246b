import { expect, test } from "vitest";
import { nextRuns } from "@/lib/schedule/next";

const dayIn = (timeZone, date) => date.toLocaleDateString("en-CA", { timeZone });

test.each([
  ["Europe/Paris", "30 2 * * *"],
  ["America/New_York", "30 2 * * *"],
  ["America/New_York", "30 1 * * *"],
  ["Australia/Lord_Howe", "45 1 * * *"],
])("in %s, %s runs once a day over both clock changes", (timeZone, cron) => {
  const days = [];
  // As the scheduler does it: each next time is worked out a moment after the last.
  for (let now = new Date("2027-02-20T12:00Z"); days.length < 280;) {
    const [next] = nextRuns({ cron, timeZone }, 1, now);
    expect(next > now).toBe(true);
    days.push(dayIn(timeZone, next));
    now = new Date(next.getTime() + 1500);
  }
  expect(days).toEqual(
    days.map((_, index) => dayIn("UTC", new Date(Date.parse(days[0]) + index * 86_400_000))),
  );
});

test("a frequent schedule keeps its pace through the repeated hour", () => {
  const schedule = { cron: "*/15 * * * *", timeZone: "Europe/Paris" };
  for (let now = Date.parse("2027-10-30T23:01Z"); now < Date.parse("2027-10-31T03:00Z"); now += 15 * 60_000)
    expect(nextRuns(schedule, 1, new Date(now))[0].getTime() - now).toBe(14 * 60_000);
});
