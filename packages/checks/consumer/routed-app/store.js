import { queries } from 'dogged-query'
import { create } from 'zustand'

export const useApp = create(queries(() => ({ breed: 'collie' })))
