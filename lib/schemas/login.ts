import { z } from "zod";
import type { Source } from "./source";

export type Login = NonNullable<Source["login"]>;

export const loginFormSchema = z.object({
  host: z.string().describe("The site that shows the form."),
  name: z.string().optional().describe("The selector of the box for a user's name."),
  password: z.string().describe("The selector of the box for the password."),
  submit: z.string().describe("The selector of the button."),
});
export type LoginForm = z.infer<typeof loginFormSchema>;

export const loginThrough = (form: LoginForm, name: string, password: string): Login => ({
  steps: [
    ...(form.name ? [{ action: "fill", selector: form.name, value: name } as const] : []),
    { action: "fill", selector: form.password, value: password },
    { action: "click", selector: form.submit },
  ],
  loggedInSelector: `html:not(:has(${form.password.replace(/^html /, "")}))`,
});
