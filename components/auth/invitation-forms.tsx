"use client";

import type { ReactNode } from "react";
import { api } from "@/components/api/client";
import { Form, InputField, SubmitButton, type FormValues } from "@/components/ui/form";
import { NewPasswordField } from "./new-password-field";
import { reloadAt, signInAndGo } from "./session";

export function SignUpForm({ token, email }: { token: string; email: string }): ReactNode {
  async function submit({ name, password }: FormValues): Promise<never> {
    await api("signUp", { token, name, password });
    return signInAndGo(email, password);
  }

  return (
    <Form submit={submit}>
      <InputField
        name="email"
        label="Email"
        type="email"
        autoComplete="username"
        value={email}
        readOnly
        className="bg-subtle"
      />
      <InputField name="name" label="Name" autoComplete="name" autoFocus />
      <NewPasswordField />
      <SubmitButton>Join team</SubmitButton>
    </Form>
  );
}

export function AcceptForm({ token }: { token: string }): ReactNode {
  return (
    <Form submit={() => api("acceptInvitation", { token }).then(() => reloadAt("/"))}>
      <SubmitButton>Join team</SubmitButton>
    </Form>
  );
}
