"use client";

import type { ReactNode } from "react";
import { z } from "zod";
import { Form, InputField, SubmitButton, type FormValues } from "@/components/ui/form";
import { parseInput } from "@/lib/schemas/common";
import { emailSchema } from "@/lib/schemas/team";
import { signInAndGo } from "./session";

const typedSchema = z.object({ email: emailSchema, password: z.string().min(1, "Enter your password.") });

export function SignInForm({ next, email }: { next: string; email?: string }): ReactNode {
  function submit(values: FormValues): Promise<never> {
    const typed = parseInput(typedSchema, values);
    return signInAndGo(typed.email, typed.password, next);
  }

  return (
    <Form submit={submit}>
      <InputField
        name="email"
        label="Email"
        type="email"
        autoComplete="username"
        defaultValue={email}
        autoFocus={!email}
      />
      <InputField name="password" label="Password" type="password" autoComplete="current-password" />
      <SubmitButton>Sign in</SubmitButton>
    </Form>
  );
}
