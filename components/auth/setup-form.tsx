"use client";

import type { ReactNode } from "react";
import { api } from "@/components/api/client";
import { browserTimeZone } from "@/components/settings/time-zones";
import { Form, InputField, SubmitButton, type FormValues } from "@/components/ui/form";
import { NewPasswordField } from "./new-password-field";
import { signInAndGo } from "./session";

export function SetupForm({ token }: { token: string }): ReactNode {
  async function submit({ name, email, password, teamName }: FormValues): Promise<never> {
    await api("completeSetup", { token, name, email, password, teamName, timeZone: browserTimeZone() });
    return signInAndGo(email, password);
  }

  return (
    <Form submit={submit}>
      <InputField name="name" label="Name" autoComplete="name" autoFocus />
      <InputField name="email" label="Email" type="email" autoComplete="username" />
      <NewPasswordField />
      <InputField
        name="teamName"
        label="Team name"
        autoComplete="organization"
        hint="Robots and dashboards belong to a team. You can add more teams later."
      />
      <SubmitButton>Create account</SubmitButton>
    </Form>
  );
}
